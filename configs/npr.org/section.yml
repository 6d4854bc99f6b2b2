# One section, with each story's audio as its enclosure. For another: --params section:health
parameters:
  section: {default: science}
channel:
  url: https://www.npr.org/sections/%{section}/
  title: "NPR: %{section}"
  time_zone: America/New_York
selectors:
  items:
    selector: article.item
  title: {selector: h2.title}
  url: {selector: h2.title a, extractor: href}
  description: {selector: .teaser a > text()}
  published_at: {selector: .teaser time, extractor: attribute, attribute: datetime}
  topic: {selector: .slug}
  categories: [topic]
  enclosure:
    selector: .audio-tool-download a
    extractor: attribute
    attribute: href
    content_type: audio/mpeg
