"""Writing and mending configs."""
