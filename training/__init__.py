"""Trains the model behind automatic article extraction."""
