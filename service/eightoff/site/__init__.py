"""Players, their ranked games, and all that is made of them. It knows no HTTP.

A function that takes `db` works within its caller's transaction. Whatever changes a player's rows
first locks that player, so one player's requests take turns and different players' do not.
"""
