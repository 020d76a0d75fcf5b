"""Leaderboards, and the records and statistics that are counted from the same games."""
