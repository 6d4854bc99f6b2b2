"""What runs remember, in one SQLite file."""
