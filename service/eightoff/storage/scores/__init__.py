"""The score store: records, ordered boards and a feed. It knows nothing of what they mean."""
