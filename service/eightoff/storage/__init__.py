"""The position cache and the score store: each on Redis, or embedded."""
