"""What is known of deals 1 to 100,000, from tables that ship in the package.

A table is zlib-compressed. It has a byte for each deal's grade, from 1, and then a byte for each
deal's par. Both are 0 for a lost deal, and par is 0 where it is not tabled.
"""

import datetime as dt
import hashlib
import itertools
import secrets
import tomllib
import zlib
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from eightoff.engine.errors import GameError
from eightoff.engine.variants import Variant
from eightoff.solver.drawing import won_deal

DEALS = 100_000
DIFFICULTIES = ("easy", "medium", "hard", "expert")
TABLES = Path(__file__).with_name("tables")
NO_DAILY = "There is no daily under house rules. Ask for a random deal, or for one by its number."


class DealFacts(NamedTuple):
    """None stands for not known."""

    winnable: bool | None = None
    par: int | None = None
    difficulty: str | None = None


def look_up(variant: Variant, deal: int | None) -> DealFacts:
    if deal is None or deal > DEALS or variant.has_house_rules:
        return DealFacts()
    table = _table(variant)
    if not (grade := table[deal - 1]):
        return DealFacts(winnable=False)
    return DealFacts(True, table[DEALS + deal - 1] or None, DIFFICULTIES[grade - 1])


def deals_with_par(variant: Variant) -> list[int]:
    """The deals whose par belongs in the table: the first ones, and then dailies by date."""
    ranges = tomllib.loads(Path(__file__).with_name("par_ranges.toml").read_text())
    row = ranges.get(variant.name, {})
    deals = list(range(1, row.get("last", DEALS) + 1))
    for year in row.get("dailies", []):
        days = range(dt.date(year, 1, 1).toordinal(), dt.date(year + 1, 1, 1).toordinal())
        deals += [daily_deal(variant, dt.date.fromordinal(day)) for day in days]
    return [deal for deal in dict.fromkeys(deals) if deal not in row.get("unproved", [])]


def packed_table(difficulties: Iterable[str | None], pars: Mapping[int, int | None]) -> bytes:
    grades = bytes(DIFFICULTIES.index(name) + 1 if name else 0 for name in difficulties)
    return grades + bytes(pars.get(deal) or 0 for deal in range(1, DEALS + 1))


def table_path(variant: Variant) -> Path:
    return TABLES / f"{variant.name}.bin"


def random_deal(variant: Variant, difficulty: str | None = None) -> int:
    """A winnable deal, each as likely as any other. Under house rules none has a difficulty."""
    if difficulty and (variant.has_house_rules or difficulty not in DIFFICULTIES):
        raise ValueError(f"{variant.name} has no {difficulty} deals")
    if variant.has_house_rules:
        return won_deal(variant, DEALS)
    while True:
        deal = 1 + secrets.randbelow(DEALS)
        facts = look_up(variant, deal)
        if facts.winnable and difficulty in (None, facts.difficulty):
            return deal


def daily_deal(variant: Variant, date: dt.date) -> int:
    """The day's first winnable candidate. It is the same on every server and in every release."""
    if variant.has_house_rules:
        raise GameError(NO_DAILY)
    seeds = (f"{variant.name}:{date.isoformat()}:{k}".encode() for k in itertools.count())
    deals = (1 + int.from_bytes(hashlib.sha256(seed).digest()[:8]) % DEALS for seed in seeds)
    return next(deal for deal in deals if look_up(variant, deal).winnable)


@cache
def _table(variant: Variant) -> bytes:
    return zlib.decompress(table_path(variant).read_bytes())
