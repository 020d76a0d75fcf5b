"""The tables, and SQLite or PostgreSQL under them. It knows nothing of what the rows mean."""
