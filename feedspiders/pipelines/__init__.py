"""The stages that a feed goes through once its listing is read, one a file. Each takes and returns a Build."""
