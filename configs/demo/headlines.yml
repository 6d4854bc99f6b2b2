# Plain selectors, over the three pages of a listing.
parameters:
  port: {default: 8000}
channel:
  url: http://127.0.0.1:%{port}/news
  title: "The Saltmouth Lantern: headlines"
  time_zone: Europe/London
selectors:
  items:
    selector: article.card
    pagination: {max_pages: 3}
  title: {selector: h2}
  url: {selector: h2 a, extractor: href}
  description: {selector: .summary}
  author: {selector: .desk}
  published_at: {selector: .date}
  section: {selector: .section}
  categories: [section]
