# Linux hardware news and reviews, in full.
channel:
  url: https://www.phoronix.com/
  title: Phoronix
  time_zone: America/New_York
selectors:
  items:
    selector: article:has(> header > a)
  title: {selector: header > a}
  url: {selector: header > a, extractor: href}
  description: {selector: "> p"}
  published_at: {selector: .details > text():first}
  topic: {selector: .details > a}
  categories: [topic]
  comments: {selector: .comments a, extractor: href}
full_text: true
