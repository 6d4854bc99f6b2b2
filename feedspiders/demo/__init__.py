"""A small fictional news site, for trying feedspiders without the internet."""
