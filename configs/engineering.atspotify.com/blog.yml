# The pinned post and the latest ones, in full.
channel:
  url: https://engineering.atspotify.com/
  title: Spotify Engineering
selectors:
  items:
    selector: .post-card, .sticky-post
  title: {selector: "[class$=__title]"}
  description: {selector: "[class$=__description]"}
  published_at: {selector: "[class$=__date]"}
  tags: {selector: a.tag}
  categories: [tags]
full_text: true
