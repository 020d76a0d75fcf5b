"""The moves in a file: a history as text, or the JSON of a state or a solution."""

from typing import BinaryIO

from eightoff import jsontext
from eightoff.decoding import decode
from eightoff.engine.errors import GameError
from eightoff.engine.histories import NO_MOVES, read_history
from eightoff.engine.user_text import plain, unwrapped


def read_moves(file: BinaryIO) -> list[str]:
    text = plain(unwrapped(decode(file.read())))
    if jsontext.is_object(text):
        return _from_json(text)
    if moves := read_history(text):
        return moves
    raise GameError(NO_MOVES)


def _from_json(text: str) -> list[str]:
    try:
        saved = jsontext.parse(text)
    except jsontext.BadJson as error:
        raise GameError(str(error)) from None
    match [saved[name] for name in ("history", "line") if name in saved]:
        case [str(moves)]:
            return read_history(moves)
        case [list(moves)] if all(isinstance(move, str) for move in moves):
            return moves
    raise GameError('A JSON object must hold its moves, as text, in either "history" or "line".')
