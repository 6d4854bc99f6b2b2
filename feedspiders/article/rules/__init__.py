"""FiveFilters site rules: reading, finding, merging, applying and checking them."""
