# Whole articles, from a listing that shows one line of each.
parameters:
  port: {default: 8000}
channel:
  url: http://127.0.0.1:%{port}/news
  title: "The Saltmouth Lantern: whole stories"
selectors:
  items:
    selector: article.card
    pagination: {max_pages: 3}
  title: {selector: h2}
  description: {selector: .summary}
full_text: true
