"""About how much of the database a game takes, for a client's daily allowance."""

_WIN_BYTES = 3000
_MOVE_BYTES = 4
_USUAL_MOVES = 500


def game_bytes(moves: int) -> int:
    """As if it were won. So it is paid for as it is opened, and no usual win is ever refused."""
    return _WIN_BYTES + _MOVE_BYTES * max(0, moves - _USUAL_MOVES)
