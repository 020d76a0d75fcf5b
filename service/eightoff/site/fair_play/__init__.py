"""The signals that keep a score off the fair boards, and out of tournaments."""
