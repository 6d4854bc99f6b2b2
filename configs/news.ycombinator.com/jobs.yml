# Jobs at Y Combinator's companies. Each takes two table rows, and `+ tr` reaches the second.
channel:
  url: https://news.ycombinator.com/jobs
  title: Hacker News jobs
selectors:
  items:
    selector: tr.submission
    enhance: false
  title: {selector: .titleline > a}
  url: {selector: .titleline > a, extractor: href}
  id: {extractor: attribute, attribute: id}
  published_at: {selector: + tr .age, extractor: attribute, attribute: title}
