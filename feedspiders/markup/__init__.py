"""What reading a listing and reading an article both need."""
