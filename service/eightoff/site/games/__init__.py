"""Ranked games, from opening one to its score."""
