"""Fetching a page on behalf of a feed: where it may go, what it sends, how long it waits and how it fails."""
