# One section, in full. For another: --params section:sports
parameters:
  section: {default: economy}
channel:
  url: https://www.aljazeera.com/%{section}/
  title: "Al Jazeera: %{section}"
selectors:
  items:
    selector: article:has(a.u-clickable-card__link)
  title: {selector: a.u-clickable-card__link}
  url: {selector: a.u-clickable-card__link, extractor: href}
  description: {selector: "[class*=excerpt]"}
  published_at: {selector: ".date-simple [aria-hidden]"}
full_text: true
