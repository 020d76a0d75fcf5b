"""Who the players are: signing up, signing in, bans, following and leaving."""
