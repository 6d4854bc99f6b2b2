# One topic, without the sponsored items. For another: --params topic:security
parameters:
  topic: {default: cloud}
channel:
  url: https://www.ciodive.com/topic/%{topic}/
  title: "CIO Dive: %{topic}"
  time_zone: America/New_York
selectors:
  items:
    selector: .feed__item:has(.feed__title a[href^="/news/"])
    enhance: false
  title: {selector: .feed__title}
  url: {selector: .feed__title a, extractor: href}
  description: {selector: .feed__description}
  published_at: {selector: .secondary-label:last-of-type}
  image: {selector: .feed__image img, extractor: attribute, attribute: src}
