"""The feed of score events, and its relay to a webhook."""
