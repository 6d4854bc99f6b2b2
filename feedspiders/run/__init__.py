"""Bringing feeds up to date: one from its first request to its health, and many side by side."""
