"""A listing page to entries: selectors, enhancement, pagination, existing feeds and automatic detection."""
