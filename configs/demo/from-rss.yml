# With no selectors, the address is a feed. This one has only summaries, and comes out with whole articles.
parameters:
  port: {default: 8000}
channel:
  url: http://127.0.0.1:%{port}/feed.xml
  title: "The Saltmouth Lantern: its own feed, in full"
full_text: true
