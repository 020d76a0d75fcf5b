"""Players, ranked games, scores and boards. It knows no HTTP.

A player's games are the only facts. Records and board entries are worked out from them (`career`),
and are written in the same commit as the game that changes them (`dossier`).
"""
