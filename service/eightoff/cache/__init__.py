"""Positions and solver answers, kept in Redis or in memory. Losing them loses nothing."""
