"""Writing a config or a site rule by pointing and clicking, in a page served on loopback."""
