"""The shipped tables. A sample of each is proved afresh, or all of it with --everything."""

import bz2
import datetime as dt
import hashlib
import json
import random
from collections import Counter
from itertools import pairwise

import pytest
from click.testing import CliRunner

from eightoff import VARIANTS, BadPuzzle, puzzle
from eightoff.cli import main
from eightoff.coach.knots import knots
from eightoff.coach.progress import identity
from eightoff.puzzles import shipped
from eightoff.puzzles.mining import MOST_LUCK, mine
from eightoff.puzzles.puzzle import JUDGING_NODES
from eightoff.puzzles.search import SEARCHES, SPARE_MOVES
from eightoff.puzzles.simulated import AT_RANDOM, chances


@pytest.fixture
def sample(request):
    def of(variant, size):
        ids = list(shipped.table(variant))
        everything = request.config.getoption("--everything")
        return map(puzzle, ids if everything else random.Random(1).sample(ids, size))

    return of


def boards_along(task):
    game = task.game
    yield game.board.copy()
    for move in task.judge(task.solution).game.history[len(game.history) :]:
        game.play(move)
        yield game.board.copy()


SHOWS = {
    "send_home": lambda a, b: a.foundations != b.foundations,
    "empty_column": lambda a, b: a.columns.count([]) < b.columns.count([]),
    "fill_column": lambda a, b: any(y and not x for x, y in zip(a.columns, b.columns, strict=True)),
    "untie_knot": lambda a, b: {k.card for k in knots(a)} - {k.card for k in knots(b)},
    "free_cell": lambda a, b: a.cells.count(None) < b.cells.count(None),
}


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_each_is_proved_and_true_to_its_themes(sample, variant):
    for task in sample(variant, 12):
        search = SEARCHES[task.kind](task.game.board, JUDGING_NODES)
        assert search.fewest(task.max_moves) == task.fewest, task
        assert search.solution(task.fewest) == task.solution, task
        assert task.max_moves == task.fewest + SPARE_MOVES[task.kind]
        # This raises Unproved unless every move of every try is decided within judging's budget.
        assert chances(search, task.max_moves, [AT_RANDOM])[0] <= MOST_LUCK, task
        assert task.judge(task.solution).status == "solved", task
        steps = list(pairwise(boards_along(task)))
        assert task.themes
        for theme in task.themes:
            assert any(SHOWS[theme](*step) for step in steps), task


@pytest.mark.slow
def test_random_play_seldom_solves():
    chance, endings = random.Random(1), Counter()
    for variant in VARIANTS:
        for task in map(puzzle, chance.sample(list(shipped.table(variant)), 20)):
            moves, judged = [], task.judge()
            while judged.status == "playing":
                moves.append(chance.choice(judged.game.legal_moves()))
                judged = task.judge(moves)
            endings[judged.status] += 1
    assert endings["solved"] <= endings.total() / 10


@pytest.mark.slow
def test_no_two_are_the_same_position():
    ids = [puzzle_id for variant in VARIANTS for puzzle_id in shipped.table(variant)]
    assert len({identity(puzzle(puzzle_id).game.board) for puzzle_id in ids}) == len(ids)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_table_has_both_kinds_from_deals_of_its_own(variant):
    entries = shipped.table(variant).values()
    assert min(Counter(entry.kind for entry in entries).values()) > len(entries) / 10
    assert all(entry.deal > 100_000 and entry.deal in shipped.SPANS[variant] for entry in entries)


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_mining_again_gives_the_table(variant):
    deals = shipped.SPANS[variant][:6]
    mined = mine(VARIANTS[variant], deals)
    assert mined
    # The coach may come to name other goals. The shipped ones stay true.
    assert [entry._replace(themes="") for entry in mined] == [
        entry._replace(themes="")
        for entry in shipped.table(variant).values()
        if entry.deal in deals
    ]


@pytest.mark.slow
def test_the_command_prints_the_same_on_any_number_of_cores():
    arguments = ["puzzles", "1-8", "--variant", "seahaven", "--cells", "5", "--jobs"]
    one, two = (CliRunner().invoke(main, [*arguments, jobs]) for jobs in "12")
    assert one.stdout == two.stdout
    lines = [json.loads(line) for line in one.stdout.splitlines()]
    assert lines
    assert f"{len(lines)} puzzles from 8 deals" in one.stderr
    for line in lines:
        task = puzzle(line["id"])
        assert (task.game.history, task.fewest) == (line["history"], line["fewest"])
        assert task.game.variant.cells == 5


def test_an_id_is_read_in_any_case():
    assert puzzle(" S186AB\n") == puzzle("s186ab")


@pytest.mark.parametrize("puzzle_id", ["", "s186a1", "sfffff", "s00001", "x186ab", "s186ab0", None])
def test_an_unknown_id_is_refused(puzzle_id):
    with pytest.raises(BadPuzzle, match="There is no puzzle"):
        puzzle(puzzle_id)


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_puzzle_has_its_day_before_any_comes_again(variant):
    table = shipped.table(variant)
    days = (dt.date(2027, 1, 1) + dt.timedelta(count) for count in range(len(table)))
    assert {shipped.daily_id(variant, day) for day in days} == table.keys()


def test_a_days_puzzle_never_changes():
    ids = [shipped.daily_id(variant, dt.date(2027, 1, 1)) for variant in ("eight-off", "freecell")]
    assert ids == ["f19115", "sab5cd"]


def test_the_tables_are_whole_and_small_and_never_change():
    """Shared links, stored ratings and past daily puzzles all depend on them."""
    assert [len(shipped.table(variant)) for variant in VARIANTS] == [5_000, *[2_000] * 6]
    files = [shipped.table_path(variant).read_bytes() for variant in VARIANTS]
    assert sum(map(len, files)) < 1_000_000
    text = b"".join(map(bz2.decompress, files))
    assert hashlib.sha256(text).hexdigest()[:16] == "be5603da9830c396"
