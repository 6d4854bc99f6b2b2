"""Work for the CPU, kept off the engine's thread. This package imports no Scrapy, so a worker starts quickly."""
