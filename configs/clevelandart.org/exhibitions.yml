# Exhibitions at the Cleveland Museum of Art, each with its dates and gallery.
channel:
  url: https://www.clevelandart.org/whats-on/exhibitions
  title: Cleveland Museum of Art exhibitions
selectors:
  items:
    selector: li:has(> div > h3 a[href*="/exhibitions/"])
    enhance: false
  title: {selector: h3}
  url: {selector: h3 a, extractor: href}
  description: {selector: p, extractor: html}
  image: {selector: img, extractor: attribute, attribute: src}
  tags: {selector: "li[aria-label]", extractor: attribute, attribute: aria-label}
  categories: [tags]
schedule: {every: 1d}
