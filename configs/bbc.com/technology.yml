# The site's class names are generated, so this goes by its test ids.
channel:
  url: https://www.bbc.com/news/technology
  title: BBC Technology
selectors:
  items:
    selector: a[href*="/article"]:has([data-testid=card-headline])
    enhance: false
  title: {selector: "[data-testid=card-headline]"}
  url: {extractor: href}
  description: {selector: "[data-testid=card-description]"}
  published_at: {selector: "[data-testid=card-metadata-lastupdated]"}
full_text: true
