"""Finding a page's items without being told where they are."""
