"""Works out the catalog's tables. No change to the search or its weights can alter them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from eightoff.engine.variants import Variant
from eightoff.solver.catalog import DIFFICULTIES
from eightoff.solver.native_bridge import solver_for
from eightoff.solver.solving import Attempt


class Test(NamedTuple):
    """What a deal must pass to earn a grade."""

    cells: int | None = None
    """It can be won with so many."""
    par: int | None = None
    """Its par is no higher."""
    home: float | None = None
    """A careless player gets at least so many cards home, on average."""


_EIGHT_OFF = Test(cells=4), Test(cells=5), Test(cells=6)
TESTS = {
    "eight-off": _EIGHT_OFF,
    "eight-off-any": _EIGHT_OFF,
    "eight-off-alternating": (Test(home=29), Test(home=21), Test(home=14)),
    "eight-off-doubling": _EIGHT_OFF,
    "bakers-game": (Test(cells=2), Test(cells=3), Test(par=83)),
    "seahaven": (Test(cells=2), Test(cells=3), Test(par=78)),
    "freecell": (Test(home=6), Test(home=3.5), Test(home=2)),
}
"""For easy, medium and hard. A winnable deal that passes none is expert.

Four cells are too few to part four grades, so there par parts the last two. In alternating colours
par and the fewest cells are too costly to prove for every deal, and in Eight Off nine deals in ten
need the same number of cells.
"""

_NODES = 60_000_000
_CARELESS_GAMES = 100


def par(variant: Variant, deal: int) -> int | None:
    """None for a lost deal."""
    attempt = _attempt(variant, deal)
    attempt.shortest_line()
    if not attempt.settled:
        raise RuntimeError(f"Par for {variant.name} deal {deal} was not proved.")
    return None if attempt.lost else attempt.length


def difficulty(variant: Variant, deal: int, par: int | None) -> str | None:
    """None for a lost deal."""
    if par is None and not winnable(variant, deal):
        return None
    home = 0 if variant.by_suit else careless_home(variant, deal)

    def passes(test: Test) -> bool:
        return (
            (test.cells is None or winnable(variant.with_rules(cells=test.cells), deal))
            and (test.par is None or (par is not None and par <= test.par))
            and (test.home is None or home >= test.home)
        )

    earned = zip(DIFFICULTIES, TESTS[variant.name], strict=False)
    return next((grade for grade, test in earned if passes(test)), DIFFICULTIES[-1])


def winnable(variant: Variant, deal: int) -> bool:
    attempt = _attempt(variant, deal)
    attempt.any_line()
    if not attempt.winnable and not attempt.lost:
        raise RuntimeError(f"{variant.name} deal {deal} was not decided.")
    return attempt.winnable


def careless_home(variant: Variant, deal: int) -> float:
    """The mean number of cards that native/careless.py's player gets home."""
    solver = solver_for(variant)
    solver.load_deal(deal)
    return sum(map(solver.careless_game, range(_CARELESS_GAMES))) / _CARELESS_GAMES


def pars(variant: Variant, deals: Sequence[int]) -> dict[int, int | None]:
    return {deal: par(variant, deal) for deal in deals}


def difficulties(
    variant: Variant, known: Mapping[int, int | None], deals: range
) -> list[str | None]:
    return [difficulty(variant, deal, known.get(deal)) for deal in deals]


def _attempt(variant: Variant, deal: int) -> Attempt:
    solver = solver_for(variant)
    solver.load_deal(deal)
    return Attempt(solver, variant, _NODES)
