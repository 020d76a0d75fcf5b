"""Solve a range of deals afresh."""

import hashlib
from dataclasses import dataclass, field

import orjson

import eightoff
from eightoff.engine.deals import deal_board
from eightoff.engine.errors import GameError
from eightoff.engine.variants import Variant
from eightoff.solver.native_bridge import replayed, solver_for
from eightoff.solver.solving import METHODS, Attempt, Goal


@dataclass
class Tally:
    deals: int = 0
    winnable: int = 0
    moves: int = 0
    shortest: int = 0
    nodes: int = 0
    lost: list[int] = field(default_factory=list)
    unknown: list[int] = field(default_factory=list)
    rows: bytearray = field(default_factory=bytearray)


@dataclass(frozen=True)
class Survey:
    """All that decides what is found for a deal."""

    variant: Variant
    goal: Goal
    max_nodes: int
    release: str = field(default_factory=lambda: eightoff.__version__)

    @property
    def id(self) -> str:
        facts = self.variant.cache_key, self.goal, self.max_nodes, self.release
        return hashlib.sha256(orjson.dumps(facts)).hexdigest()[:8]

    def of(self, deals: range, check: bool = False, rows: bool = False) -> Tally:
        """Build every line. For `check`, and for `rows`, the engine replays each one too."""
        if self.release != eightoff.__version__:
            raise GameError(f"A worker has eightoff {eightoff.__version__}, not {self.release}.")
        variant, method, survey = self.variant, METHODS[self.goal], self.id
        solver, tally = solver_for(variant), Tally(len(deals))
        for deal in deals:
            solver.load_deal(deal)
            attempt = Attempt(solver, variant, self.max_nodes)
            method(attempt)
            tally.nodes += attempt.nodes
            shortest, line = attempt.length == attempt.lower_bound, []
            if attempt.line is None:
                (tally.lost if attempt.lost else tally.unknown).append(deal)
            else:
                tally.winnable += 1
                tally.moves += attempt.length
                tally.shortest += shortest
                if check or rows:
                    line = replayed(deal_board(variant, deal), attempt.line)
            if rows:
                row = {
                    "deal": deal,
                    "verdict": "winnable" if line else "lost" if attempt.lost else "unknown",
                    "moves": len(line) or None,
                    "shortest": shortest and bool(line),
                    "line": line,
                    "survey": survey,
                }
                tally.rows += orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE)
        return tally
