"""The side of full text that does I/O: fetching articles, and installing and testing site rules."""
