import datetime as dt
import hashlib
import math
import random
import tomllib
from collections import Counter

import pytest

from eightoff import VARIANTS, Game, daily, solve
from eightoff.solver import catalog, grading
from tests.games import LOST, PAR

EIGHT_OFF = VARIANTS["eight-off"]
PAR_RANGES = tomllib.loads((catalog.TABLES.parent / "par_ranges.toml").read_text())
WINNABLE_DIGESTS = {
    "eight-off": "83fccbcc2115e426",
    "eight-off-any": "7afaec9db2d1f347",
    "eight-off-alternating": "7afaec9db2d1f347",
    "eight-off-doubling": "99dea8b27fb135a4",
    "bakers-game": "87b43b5d6ff757cc",
    "seahaven": "1522c23f014cda67",
    "freecell": "af6a62b222acd32a",
}


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_a_sample_of_each_table_solves_the_same_again(variant):
    # In alternating colours, these three are among the cheapest to prove.
    chosen = [2, 3, 7, catalog.DEALS]
    for deal in [*chosen, *random.Random(0).sample(range(10_000, catalog.DEALS), 60)]:
        par = grading.par(variant, deal) if variant.by_suit or deal < 10 else None
        grade = grading.difficulty(variant, deal, par)
        facts = catalog.look_up(variant, deal)
        assert (facts.winnable, facts.difficulty) == (grade is not None, grade)
        assert facts.par == par or not (variant.by_suit or par)


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_every_grade_can_be_drawn(variant):
    facts = [catalog.look_up(variant, deal) for deal in range(1, catalog.DEALS + 1)]
    sizes = Counter(fact.difficulty for fact in facts if fact.winnable)
    assert set(sizes) == set(catalog.DIFFICULTIES)
    assert min(sizes.values()) >= 1000, "a tournament may draw 1,000 different deals of a grade"
    for grade in sizes:
        assert facts[catalog.random_deal(variant, grade) - 1].difficulty == grade
    tabled = {deal for deal, fact in enumerate(facts, 1) if fact.par}
    assert tabled == {deal for deal in catalog.deals_with_par(variant) if facts[deal - 1].winnable}


@pytest.mark.parametrize("name", ["freecell", "eight-off-alternating"])
def test_nearly_every_daily_of_a_tabled_year_has_a_par(name):
    assert {*range(2026, 2031)} <= {*PAR_RANGES[name]["dailies"]}
    for year in PAR_RANGES[name]["dailies"]:
        days = (dt.date(year, 1, 1) + dt.timedelta(n) for n in range(365))
        assert sum(daily(day, name).par is None for day in days) <= 5


@pytest.mark.slow
@pytest.mark.parametrize("name", ["freecell", "eight-off-alternating"])
def test_the_dailies_pars_agree_with_a_search(name):
    proved = 0
    for day in range(1, 21):
        info = daily(dt.date(2027, 1, day), name)
        found = solve(Game(info.deal, name).board, "shortest", 50_000)
        assert info.par is None or found.lower_bound <= info.par <= len(found.line)
        proved += found.shortest
    assert proved >= 5


@pytest.mark.slow
def test_kinder_rules_never_raise_par():
    variants = [VARIANTS[name] for name in ("eight-off-any", "eight-off-doubling", "eight-off")]
    for deal in range(1, catalog.DEALS + 1):
        pars = [catalog.look_up(variant, deal).par or math.inf for variant in variants]
        assert pars == sorted(pars), deal


@pytest.mark.parametrize("name", LOST)
def test_the_tables_lose_the_known_deals(name):
    deals = range(1, min(LOST[name]["range"][1], catalog.DEALS) + 1)
    lost = [deal for deal in deals if not catalog.look_up(VARIANTS[name], deal).winnable]
    assert lost == [deal for deal in LOST[name]["lost"] if deal in deals]


def test_the_table_has_the_known_pars():
    assert {deal: catalog.look_up(EIGHT_OFF, deal).par for deal in PAR} == PAR


def test_nothing_is_known_outside_the_table():
    assert catalog.look_up(EIGHT_OFF, 100_001) == catalog.look_up(EIGHT_OFF, None) == (None,) * 3


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_drawn_deals_can_be_won(variant, monkeypatch):
    monkeypatch.setattr("secrets.randbelow", random.Random(0).randrange)
    days = [dt.date(2026, 1, 1) + dt.timedelta(n) for n in range(20)]
    deals = [catalog.daily_deal(variant, day) for day in days]
    deals += [catalog.random_deal(variant) for _ in range(20)]
    assert {solve(Game(deal, variant).board).verdict for deal in deals} == {"winnable"}


@pytest.mark.parametrize("name", VARIANTS)
def test_the_winnable_deals_never_change(name):
    """Past dailies were drawn from them."""
    winnable = bytes(catalog.look_up(VARIANTS[name], deal).winnable for deal in range(1, 100_001))
    assert hashlib.sha256(winnable).hexdigest()[:16] == WINNABLE_DIGESTS[name]


def test_eight_offs_pars_and_grades_never_change():
    facts = (catalog.look_up(EIGHT_OFF, deal) for deal in range(1, 100_001))
    rows = [(fact.par, fact.difficulty) for fact in facts]
    assert hashlib.sha256(repr(rows).encode()).hexdigest()[:16] == "b28a5e107e8b7ca6"


def test_past_dailies_never_change():
    assert catalog.daily_deal(EIGHT_OFF, dt.date(2026, 12, 25)) == 67982


@pytest.mark.slow
def test_twenty_years_of_dailies_are_those_of_release_1_1():
    days = [dt.date(2020, 1, 1) + dt.timedelta(n) for n in range(7305)]
    deals = [catalog.daily_deal(variant, day) for variant in VARIANTS.values() for day in days]
    assert hashlib.sha256(repr(deals).encode()).hexdigest()[:16] == "74dd635bb7fdfea1"
