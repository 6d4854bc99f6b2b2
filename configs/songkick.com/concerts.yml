# Concerts in one area. For another, give the end of its address: --params area:24426-uk-london
parameters:
  area: {default: 26330-us-sf-bay-area}
channel:
  url: https://www.songkick.com/metro-areas/%{area}
selectors:
  items:
    selector: li.event-listings-element
    enhance: false
  title: {selector: .artists strong}
  url: {selector: .artists a, extractor: href}
  # The day of a concert is not the day of its announcement, so it goes in the text.
  day: {extractor: attribute, attribute: title}
  description:
    selector: .location
    post_process:
      - {name: template, string: "%{day}: %{self}"}
schedule: {every: 12h}
