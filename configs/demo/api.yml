# A JSON API. Each key is an element, inside `object` and `array`.
parameters:
  port: {default: 8000}
channel:
  url: http://127.0.0.1:%{port}/api/stories
  title: "The Saltmouth Lantern: from its API"
selectors:
  items:
    selector: stories > array > object
    enhance: false
  title: {selector: headline}
  url: {selector: link}
  description: {selector: standfirst}
  author: {selector: byline desk}
  published_at: {selector: publishedAt}
  image: {selector: picture}
  tags: {selector: tags}
  categories: [tags]
