import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial

import pytest

from eightoff import VARIANTS, Game, GameError, deal_info, solve
from eightoff.solver.native_bridge import ANY_LENGTH, loaded
from eightoff.solver.solving import DEFAULT_NODES, MAX_NODES, Attempt, solve_by
from eightoff.solver.strategies import Mode, strategy
from eightoff.solver.surveying import Survey
from tests.games import (
    LOST,
    PAR,
    TooBig,
    can_win,
    fewest_moves,
    mid_game,
    position,
    random_board,
)


@pytest.mark.slow
@pytest.mark.parametrize("variant", LOST)
def test_lost_deals(variant, request):
    last, budget = LOST[variant]["range"][1], DEFAULT_NODES
    if variant == "freecell":
        everything = request.config.getoption("--everything")
        # A few FreeCell deals in a million need more than the default budget.
        last, budget = (last, MAX_NODES) if everything else (12_000, budget)
    tally = Survey(VARIANTS[variant], "any", budget).of(range(1, last + 1))
    assert tally.lost == [deal for deal in LOST[variant]["lost"] if deal <= last]
    assert tally.unknown == []


@pytest.mark.slow
def test_par():
    found = {deal: solve(Game(deal).board, "shortest") for deal in PAR}
    assert {deal: len(solution.line) for deal, solution in found.items()} == PAR
    assert all(s.shortest and s.lower_bound == len(s.line) for s in found.values())


@pytest.mark.parametrize(
    ("deal", "verdict"),
    [
        (1941, "winnable"),
        (58616, "winnable"),
        (98714, "winnable"),
        (11982, "lost"),
        # Two of the largest in Shlomi Fish's list of FreeCell Pro's impossible deals.
        (2447317400, "lost"),
        (4377717248, "lost"),
    ],
)
def test_hard_freecell_deals(deal, verdict):
    assert solve(Game(deal, "freecell").board).verdict == verdict


@pytest.mark.slow
def test_a_win_by_a_narrow_way_out_of_a_wide_trap():
    assert solve(Game(94717719, "freecell").board, max_nodes=MAX_NODES).verdict == "winnable"


def verdict_of(board, mode, budget):
    """Of one search, with the weights of the last try."""
    weights = strategy(board.variant).thorough[1]
    search = partial(Attempt.search, mode=mode, weights=weights, budget=budget)
    return solve_by(search, board, budget).verdict


@pytest.mark.slow
@pytest.mark.parametrize("empty_column", ["king", "any"])
@pytest.mark.parametrize("cells", [0, 1, 2, 3])
def test_a_wary_search_gives_the_verdict_of_one_that_drops_nothing(cells, empty_column):
    chance, verdicts = random.Random(cells), Counter()
    rules = VARIANTS["freecell"].with_rules(cells=cells, empty_column=empty_column)
    for _ in range(300):
        small = replace(rules, columns=chance.randint(3, 6))
        board = random_board(small, chance.randint(12, 36), chance)
        if (plain := verdict_of(board, Mode.QUICK, 5000)) != "unknown":
            assert verdict_of(board, Mode.WARY, 100_000) == plain, str(board)
            verdicts[plain] += 1
    assert min(verdicts["winnable"], verdicts["lost"]) >= 5


@pytest.mark.slow
@pytest.mark.parametrize("empty_column", ["king", "any"])
@pytest.mark.parametrize("cells", [0, 1, 2])
def test_a_blind_search_proves_lost_only_what_is(cells, empty_column):
    chance, verdicts = random.Random(cells), Counter()
    rules = VARIANTS["freecell"].with_rules(cells=cells, empty_column=empty_column)
    for _ in range(1000):
        small = replace(rules, columns=chance.randint(3, 7))
        board = random_board(small, chance.randint(12, 44), chance)
        verdicts[verdict_of(board, Mode.QUICK, 5000), verdict_of(board, Mode.BLIND, 5000)] += 1
    assert verdicts["winnable", "lost"] == 0
    assert min(verdicts["winnable", "unknown"], verdicts["lost", "lost"]) >= 5
    assert "winnable" not in {blind for _, blind in verdicts}


@pytest.mark.slow
@pytest.mark.parametrize(("deal", "cells"), [(1568, 1), (1968, 1), (883, 0), (20410, 1)])
def test_hard_deals_are_lost_with_few_cells(deal, cells):
    """Theodore Pringle found that the first three need one cell more."""
    rules = VARIANTS["freecell"].with_rules(cells=cells)
    assert solve(Game(deal, rules).board, max_nodes=MAX_NODES).verdict == "lost"


@pytest.mark.slow
def test_a_blind_search_leaves_nodes_to_find_a_win():
    rules = VARIANTS["freecell"].with_rules(cells=1)
    assert solve(Game(5809, rules).board).verdict == "winnable"


def test_a_hasty_search_that_runs_out_of_positions_proves_nothing():
    board = Game(11982, "freecell").board
    mode, weights, _ = strategy(board.variant).tries[0]
    assert mode == Mode.HASTY
    hasty = solve_by(
        partial(Attempt.search, mode=mode, weights=weights, budget=10**6), board, 10**6
    )
    assert hasty.verdict == "unknown"
    assert hasty.nodes < 10**5


@pytest.mark.parametrize("deal", [1, 2**31 - 1, 2**31, 2**32 - 1, 2**32, 2**33 - 1])
@pytest.mark.parametrize("variant", ["freecell", "eight-off-any"])
def test_the_solver_deals_as_the_engine_does(variant, deal):
    assert Survey(VARIANTS[variant], "any", 10_000).of(range(deal, deal + 1), check=True).winnable


def test_answers_are_the_same_after_the_memos_have_come_full_circle():
    boards = [Game(deal, "freecell").board for deal in (3, 5)]
    before = [solve(board, "shortest", 3000) for board in boards]
    for searches in (4094, 4095, 4096):
        for board, solution in zip(boards, before, strict=True):
            solver = loaded(position(home="KC KD KH KS", variant="freecell").board)
            for _ in range(searches):
                solver.lower_bound()
            assert solve(board, "shortest", 3000) == solution


@pytest.mark.parametrize("deal", [1, 4])
def test_a_line_stays_short_when_its_proof_runs_out(deal):
    solution = solve(Game(deal, "freecell").board, "shortest", 50_000)
    par = deal_info(deal, "freecell").par
    assert solution.lower_bound <= par <= len(solution.line) <= par + 4
    assert not solution.shortest


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_verdicts_match_a_plain_search_in_mid_game(variant):
    chance, verdicts = random.Random(variant), Counter()
    for tried in range(600):
        # Lost positions are rare in alternating colours, so it may take more to meet one.
        if tried >= 60 and verdicts["lost"]:
            break
        board = mid_game(variant, chance).board
        with suppress(TooBig):
            expected = "winnable" if can_win(board, limit=500) else "lost"
            assert solve(board).verdict == expected, str(board)
            verdicts[expected] += 1
    assert verdicts["winnable"] >= 5
    assert verdicts["lost"] >= 1


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_fewest_moves_match_breadth_first_search_on_cramped_tables(variant):
    """With few columns and cells, a dozen cards are enough for Kings to compete and runs to jam."""
    chance, outcomes = random.Random(variant), Counter()
    for _ in range(80):
        small = replace(VARIANTS[variant], columns=chance.randint(2, 4), cells=chance.randint(1, 3))
        board = random_board(small, chance.randint(8, 15), chance)
        with suppress(TooBig):
            fewest = fewest_moves(board, limit=1000)
            solution = solve(board, "shortest")
            assert solution.lower_bound == fewest, str(board)
            assert solution.shortest == (fewest is not None)
            outcomes[solution.verdict] += 1
    assert min(outcomes["winnable"], outcomes["lost"]) >= 10


@pytest.mark.slow
def test_fewest_moves_match_breadth_first_search_in_eight_off_endgames():
    chance = random.Random(1)
    for _ in range(15):
        board = random_board(VARIANTS["eight-off"], 8, chance, columns=2)
        assert len(solve(board, "shortest").line) == fewest_moves(board)


def test_the_wrong_king_must_give_up_the_only_column():
    small = replace(VARIANTS["eight-off"], columns=2, cells=3)
    layout = "Foundations: C-K D-K H-8 S-Q\nFreecells: JH TH\n: KS\n: 9H KH QH"
    board = Game(variant=small, board=layout).board
    assert len(solve(board, "shortest").line) == fewest_moves(board) is not None


def test_a_run_on_a_base_may_have_to_be_split():
    """Once the J♥ and T♠ are on the Q♣, they hold back the K♣, which is above the 9♠."""
    small = replace(VARIANTS["freecell"], columns=6, cells=0, doubling=False)
    layout = """Foundations: C-T D-8 H-9 S-7
        : QC
        : 9S KC KS
        : JS JC KH
        : TH QD 8S TD QS TS JH
        : KD 9D
        : QH JD"""
    board = Game(variant=small, board=layout).board
    assert len(solve(board, "shortest").line) == 23


def test_a_won_table_with_no_cells_is_not_taken_for_a_jammed_one():
    small = replace(VARIANTS["freecell"], columns=3, cells=0, kings_only=True, doubling=False)
    layout = "Foundations: C-J D-J H-Q S-J\n: QC KD\n: QS KC KH QD KS\n:"
    board = Game(variant=small, board=layout).board
    assert len(solve(board, "shortest").line) == fewest_moves(board) == 8


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("goal", ["any", "shortest"])
def test_a_spent_budget_is_never_lost(variant, goal):
    game = Game(5, variant)
    for budget in (1, 2, 10, 100, 1000, 5000):
        solution = solve(game.board, goal, budget)
        assert solution.nodes <= budget
        assert solution.verdict == ("winnable" if solution.line else "unknown")
    assert solve(game.board, goal, 1).verdict == "unknown"


def test_an_unproved_line_comes_with_a_true_bound():
    solution = solve(Game(5).board, "shortest", 3000)
    assert not solution.shortest
    assert 52 < solution.lower_bound <= PAR[5] <= len(solution.line)


@pytest.mark.parametrize(
    ("variant", "deal", "par"), [("eight-off", 5, PAR[5]), ("freecell", 3, 70)]
)
def test_a_search_starts_from_what_is_known(variant, deal, par):
    def starting_from(**known):
        return solve_by(Attempt.shortest_line, Game(deal, variant).board, DEFAULT_NODES, **known)

    afresh, beaten, proved = starting_from(), starting_from(beat=par + 1), starting_from(beat=par)
    assert (len(beaten.line), beaten.shortest) == (par, True)
    assert proved[:4] == ("winnable", [], True, par)
    assert proved.nodes < afresh.nodes
    assert starting_from(beat=par, lower_bound=par) == ("winnable", [], True, par, 0)


def test_a_won_game():
    assert solve(position(home="KC KD KH KS").board)[:4] == ("winnable", [], True, 0)


def test_a_broken_board_never_reaches_the_compiled_code():
    for harm in (list.pop, list.clear, lambda column: column.append("AS")):
        board = Game(1).board
        harm(board.columns[0])
        with pytest.raises(GameError, match="52 cards"):
            solve(board)


def test_answers_do_not_depend_on_threads_or_earlier_searches():
    boards = [Game(deal, variant).board for deal in range(1, 9) for variant in VARIANTS]
    alone = [solve(board, "shortest", 20_000) for board in boards]
    with ThreadPoolExecutor(4) as pool:
        together = pool.map(lambda board: solve(board, "shortest", 20_000), reversed(boards))
    assert list(together) == alone[::-1]


def test_work_on_the_lower_bound_counts_against_the_budget():
    """Few of this board's cards are forced to move, so bounding it is most of the work."""
    tangled = """
        QD 5H 5D TS
        TH 2D 6H TC AD 3C 4H
        6C 2S KC 7S KH KD QC 2H JD 8H JS
        AH 6S 8D 9C 5C 5S
        3S TD 7D 7H JC 8C
        9D 4C 3D 2C
        AC QH 6D KS JH 9H QS
        4D 9S 3H 7C 8S 4S AS
    """
    solver = loaded(Game(board=tangled).board)
    weights = strategy(VARIANTS["eight-off"]).exact
    line, exhausted, nodes, least = solver.solve(Mode.EXACT, weights, 1000, ANY_LENGTH, 1000, 1000)
    assert (line, exhausted, nodes) == (None, False, 1000)
    assert solver.work() < 500
    assert least <= len(solve(Game(board=tangled).board).line)
