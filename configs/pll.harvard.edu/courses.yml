# Harvard's courses in one subject. They have no dates, so each is dated when it is first seen.
parameters:
  subject: {default: data-science}
channel:
  url: https://pll.harvard.edu/subject/%{subject}
  title: "Harvard courses: %{subject}"
selectors:
  items:
    selector: .views-row article
    enhance: false
    pagination: {max_pages: 3}
  title: {selector: h3}
  url: {selector: h3 a, extractor: href}
  price: {selector: "[class*=field-price] .field__item"}
  description:
    selector: .text-teaser
    post_process:
      - {name: template, string: "%{self} Price: %{price}"}
  topic: {selector: .topics--teaser a}
  categories: [topic]
schedule: {every: 1d}
