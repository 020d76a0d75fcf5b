"""Tournaments: the same deals for everyone, a limit on attempts, and an end."""
