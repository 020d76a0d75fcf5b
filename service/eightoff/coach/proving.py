"""Which of a game's positions to search, so that one budget finds its slips.

A short win is cheap to find, and a proof that none is shorter is dear. So:

1. Take the game a few moves at a time, last first, since later positions are the cheapest.
2. Look for a short win from the first position of those, and carry it along the moves played.
3. A move that loses that win is a suspect. Look for as short a win after it. If none turns up,
   spend what it takes to prove that there is none.
4. Once a few slips are known, prove every position in turn, until a proof fails. Where slips are
   many, that costs less than looking first.
"""

from collections.abc import Callable, Sequence

from eightoff.coach.analysis import NODES_PER_POSITION
from eightoff.coach.lines import placings_of
from eightoff.coach.neighbours import Link, Position, spread, spread_lines
from eightoff.solver.solving import Attempt, solve_by

_MOVES_AT_A_TIME = 6
_MOVES_CARRIED = 18
"""How far along the game a short win is carried."""
_LOOK_NODES = 20_000
_ENOUGH_SLIPS = 3
_RESERVE = 0.3
"""The part of the budget that is spent only while no slip has been proved."""
_PROOF_SHARES = 4


def prove(links: Sequence[Link], last: Position, budget: int) -> None:
    """Narrow the bounds of `last`, and of the moves that led to it. They are listed last first."""
    prover, share = _Prover(budget), budget // _PROOF_SHARES
    ends = range(_MOVES_AT_A_TIME, len(links) + _MOVES_AT_A_TIME, _MOVES_AT_A_TIME)
    prover.settle(last, share)
    spread(links)
    if links:
        # Before the budget can run out, since this win shows the better way for the whole game.
        prover.look(links[-1].start, min(2 * _LOOK_NODES, share))
    slips: set[Link] = set()
    for end in ends:
        part = links[max(0, end - _MOVES_CARRIED) : end]
        prover.follow_suspects(part)
        slips.update(link for link in part if link.slip)
        if slips:
            prover.reserve = int(budget * _RESERVE)
        if len(slips) >= _ENOUGH_SLIPS:
            break
    spread_lines(links)
    prover.settle(last, budget)
    for end in ends:
        if not prover.settle_all(links[end - _MOVES_AT_A_TIME : end], share):
            break
    spread_lines(links)


class _Prover:
    def __init__(self, budget: int) -> None:
        self.reserve = 0
        self._left = budget
        self._tried: dict[Position, int] = {}

    def follow_suspects(self, links: Sequence[Link]) -> None:
        spread(links)
        self.look(links[-1].start)
        while True:
            spread_lines(links)
            suspects = (link.end for link in links if link.suspect)
            if not any(self.look(end) or self._prove(end, self._left) for end in suspects):
                return

    def settle_all(self, links: Sequence[Link], nodes: int) -> bool:
        """False as soon as a proof fails."""
        for link in reversed(links):
            spread_lines(links)
            # Before a safe move home, the position after it is the one to search.
            if not (link.safe or self.settle(link.start, nodes)):
                return False
        return True

    def settle(self, position: Position, nodes: int) -> bool:
        self._prove(position, nodes)
        return position.proved

    def look(self, position: Position, nodes: int = _LOOK_NODES) -> bool:
        return self._search(_shorten, position, nodes)

    def _prove(self, position: Position, nodes: int) -> bool:
        return self._search(Attempt.shortest_line, position, nodes)

    def _search(self, method: Callable[[Attempt], None], position: Position, nodes: int) -> bool:
        """Whether it searched. It does not if it would only repeat an earlier search."""
        nodes = min(nodes, self._left - self.reserve - NODES_PER_POSITION)
        if position.proved or nodes <= 2 * self._tried.get(position, 0):
            return False
        found = solve_by(method, position.board, nodes, position.most, position.least)
        self._left -= found.nodes + NODES_PER_POSITION
        self._tried[position] = nodes
        position.least = max(position.least, found.lower_bound or 0)
        if found.line:
            position.offer(len(found.line), placings_of(position.board, found.line))
        return True


def _shorten(attempt: Attempt) -> None:
    attempt.shorten(attempt.left)
