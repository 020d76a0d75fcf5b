"""A review's summary. Moves are numbered from 1, as a player counts them."""

from collections.abc import Sequence

from eightoff.coach.analysis import Turn
from eightoff.coach.distances import Bounds
from eightoff.coach.stretches import Span
from eightoff.coach.wording.phrases import count, number, sentences


def summary(
    moves: int,
    won: bool,
    turn: Turn,
    waste: Bounds | None,
    wastes: Sequence[Bounds],
    spans: Sequence[Span],
) -> str:
    """`wastes` has each move's while the game could be won, and `waste` is their total."""
    slip = _costliest_slip(wastes)
    rest = _unjudged(waste, wastes, spans) if waste else ""
    if waste and turn.last_winnable == moves:
        return sentences((_won if won else _unfinished)(moves, waste), slip, rest)
    return sentences(_in_doubt_or_lost(turn), slip and f"before that, {slip}", rest)


def stretch_judgement(first: int, last: int, at_least: int) -> str:
    waste = _together(first, last, at_least)
    return sentences(waste, f"a shorter win begins at move {first + 1:,}")


def judgement(index: int, at_least: int | None, at_most: int | None) -> str:
    """Of a move that has a better one. Only the losing move has no bounds."""
    if at_least is None or at_most is None:
        return sentences(f"move {index + 1:,} lost the game")
    return sentences(f"move {index + 1:,} wasted {_amount(Bounds(at_least, at_most))}")


def _costliest_slip(wastes: Sequence[Bounds]) -> str:
    if not any(waste.at_least for waste in wastes):
        return ""
    index = max(range(len(wastes)), key=lambda index: wastes[index].at_least)
    rival = max((waste.at_most for at, waste in enumerate(wastes) if at != index), default=0)
    move, cost = f"move {index + 1:,}", _amount(wastes[index])
    if not rival:
        return f"the only slip was {move}, which wasted {cost}"
    if rival < wastes[index].at_least:
        return f"the costliest slip was {move}, which wasted {cost}"
    if rival == wastes[index].at_least == wastes[index].at_most:
        return f"no slip cost more than {move}, which wasted {cost}"
    return f"the costliest slip found was {move}, which wasted {cost}"


def _unjudged(total: Bounds, wastes: Sequence[Bounds], spans: Sequence[Span]) -> str:
    """The waste that no move is blamed for, and the costliest stretch that holds some of it."""
    if total.exact is None:
        # Without a total there is no remainder to count, but a stretch has a proof of its own.
        return _together(*spans[0]) if spans else ""
    left = total.exact - sum(waste.at_least for waste in wastes)
    if not left:
        return ""
    words = f"the review could not pin {count(left, 'wasted move')} on any one move"
    return f"{words}: look at {_between(spans[0].first, spans[0].last)}" if spans else words


def _together(first: int, last: int, at_least: int) -> str:
    return f"{_between(first, last)} together wasted at least {count(at_least, 'move')}"


def _between(first: int, last: int) -> str:
    return f"moves {first + 1:,} {'and' if last == first + 1 else 'to'} {last + 1:,}"


def _amount(waste: Bounds) -> str:
    moves = count(waste.at_least, "move")
    return f"at least {moves}" if waste.exact is None else moves


def _won(moves: int, waste: Bounds) -> str:
    opening = f"won in {count(moves, 'move')}"
    if waste.exact == 0:
        return f"{opening}, which is par: no win is shorter"
    if waste.exact:
        return f"{opening}, {number(waste.exact)} over the par of {moves - waste.exact:,}"
    if waste.at_least:
        return f"{opening}, where {moves - waste.at_least:,} would have done"
    return f"{opening}, and no shorter win was found"


def _unfinished(moves: int, waste: Bounds) -> str:
    if not moves:
        return "no move has been made yet, and the game can be won"
    opening = f"after {count(moves, 'move')} the game can still be won"
    if waste.at_least:
        return f"{opening}, with {_amount(waste)} wasted so far"
    return opening if waste.at_most else f"{opening}, and nothing has been wasted"


def _in_doubt_or_lost(turn: Turn) -> str:
    last_winnable, first_lost = turn.last_winnable, turn.first_lost
    if first_lost == 0:
        return "this game could not be won from the start"
    if turn.losing_move is not None:
        return f"the game could be won until move {first_lost:,}, which lost it"
    if last_winnable is None:
        if first_lost is None:
            return "the search could not tell whether this game can be won"
        return "the game is lost, and the search could not tell whether it could ever be won"
    until = f"after move {last_winnable:,}" if last_winnable else "at the start"
    if first_lost is None:
        return f"the game could be won {until}, and the search could not tell beyond that"
    return f"the game could be won {until}, and was lost by move {first_lost:,}"
