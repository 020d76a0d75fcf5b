"""Players, their ranked games, and all that a site builds on them."""
