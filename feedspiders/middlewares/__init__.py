"""Downloader middlewares: one rule of the network a file, applied to every hop of every request."""
