"""The rules of the game, in plain Python with no I/O. Legality is decided here and nowhere else."""
