"""Turn any web page into a full-text feed."""

__version__ = "0.1.0"
