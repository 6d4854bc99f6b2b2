"""From a page to its article: by the site's rule if there is one, otherwise automatically."""
