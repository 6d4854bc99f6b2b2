"""What `scrapy crawl` and Scrapyd start: `feed` for one config, `feeds` for many."""
