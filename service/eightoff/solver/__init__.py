"""Searches and advice. It knows the engine only, and the engine replays every line it returns."""
