# The front page, with the links and quotations that each story holds.
channel:
  url: https://slashdot.org/
  title: Slashdot
  time_zone: America/New_York
selectors:
  items:
    selector: article.fhitem-story
    enhance: false
  title: {selector: .story-title > a}
  url: {selector: .story-title > a, extractor: href}
  description: {selector: .body > .p, extractor: html}
  published_at: {selector: .story-byline time}
  topic: {selector: .topic img, extractor: attribute, attribute: title}
  categories: [topic]
  comments: {selector: .comment-bubble a, extractor: href}
