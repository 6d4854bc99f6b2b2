# A page that a script builds, so it needs a browser, which clicks "Load more" until the button is gone.
parameters:
  port: {default: 8000}
channel:
  url: http://127.0.0.1:%{port}/live
  title: "The Saltmouth Lantern: live"
strategy: browserless
request:
  browserless:
    preload:
      click_selectors:
        - {selector: button.load-more, max_clicks: 5}
selectors:
  items:
    selector: "#app .card"
  title: {selector: h2}
  description: {selector: .summary}
