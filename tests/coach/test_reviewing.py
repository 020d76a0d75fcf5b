import random
from itertools import pairwise

import orjson
import pytest

from eightoff import VARIANTS, Game, review, solve
from eightoff.coach import reviewing
from eightoff.coach.analysis import find_turn
from eightoff.coach.distances import Bounds
from eightoff.coach.progress import after, identity
from eightoff.coach.stretches import Span, wasteful_spans
from eightoff.solver.solving import runner
from tests.coach.claims import Reader, achieved
from tests.games import DATA, PAR, fewest_moves, random_board, random_play, wandering, wandering_win


def boards_of(game):
    boards = [game.opening()]
    for move in game.history:
        boards.append(after(boards[-1], move))
    return boards


@pytest.mark.slow
def test_the_losing_move_is_where_the_verdict_turns():
    chance, lost = random.Random(3), 0
    for deal in range(1, 25):
        game = random_play(Game(deal), 12, chance)
        boards = [Game(deal).replay(game.history[:n]).board for n in range(len(game.history) + 1)]
        verdicts = [solve(board).verdict for board in boards]
        found = review(game, 60_000)
        assert [comment.verdict for comment in found.moves] == verdicts[1:]
        if verdicts[-1] == "lost":
            lost += 1
            assert found.losing_move == find_turn(game).last_winnable == verdicts.index("lost") - 1
            better = after(boards[found.losing_move], found.moves[found.losing_move].better)
            assert solve(better).verdict == "winnable"
        else:
            assert found.losing_move is None
    assert lost >= 5


def test_wasted_moves_add_up_to_the_excess_over_par():
    game = Game(2).replay(solve(Game(2).board).line)
    comments = review(game).moves
    assert sum(comment.wasted for comment in comments) == len(game.history) - PAR[2] > 0
    assert all(bool(comment.better) == bool(comment.wasted) for comment in comments)


def test_a_lost_deal_has_no_losing_move():
    found = review(Game(465).replay("1e"))
    assert (found.verdict, found.losing_move, found.moves[0].verdict) == ("lost", None, "lost")


def test_going_to_and_fro_does_not_use_up_a_review():
    game = Game(1).replay([*wandering(400), "1f", "2g"])
    comments = review(game).moves
    assert {comment.wasted for comment in comments[1:400]} == {1}
    for index in (1, 2, 3):
        board = Game(1).replay(game.history[:index]).board
        fewest = len(solve(board, "shortest").line)
        assert len(solve(after(board, comments[index].better), "shortest").line) == fewest - 1


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["eight-off", "seahaven", "freecell"])
def test_waste_matches_breadth_first_search(variant):
    chance = random.Random(variant)
    for _ in range(3):
        game = wandering_win(Game(board=random_board(VARIANTS[variant], 6, chance, 2)), chance, 0.4)
        fewest = [fewest_moves(board) for board in boards_of(game)]
        expected = [1 + later - sooner for sooner, later in pairwise(fewest)]
        assert [move.wasted for move in review(game).moves] == expected


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_bounds_hold_on_any_budget(variant):
    chance, game = random.Random(variant), Game(2, variant)
    game = wandering_win(Game(board=game.replay(solve(game.board).line[:25]).board), chance, 0.3)
    boards = boards_of(game)
    solutions = [solve(board, "shortest") for board in boards]
    assert all(solution.shortest for solution in solutions)
    fewest = [len(solution.line) for solution in solutions]
    for budget in (1, 3_000, 20_000, 1_000_000):
        found = review(game, budget)
        for index, move in enumerate(found.moves):
            wasted = 1 + fewest[index + 1] - fewest[index]
            assert move.at_least <= wasted <= move.at_most
            assert move.wasted == (wasted if move.at_least == move.at_most else None)
            assert bool(move.better) == bool(move.plan) == (move.at_least > 0)
            if move.better:
                check_the_better_move(boards[index], move, fewest[index + 1])
        check_that_it_adds_up(game, found)
        for stretch in found.stretches:
            first, past = stretch.first, stretch.last + 1
            assert stretch.at_least <= past - first + fewest[past] - fewest[first]
        assert found.summary.par in (None, fewest[0])
        assert found.summary.wasted in (None, len(game.history) - fewest[0])
    assert None not in [found.summary.par, *(move.wasted for move in found.moves)]


def check_that_it_adds_up(game, found):
    summary, pinned = found.summary, [move.at_least for move in found.moves]
    assert summary.unjudged == (summary.wasted and summary.wasted - sum(pinned))
    boards, covered, in_stretches = boards_of(game), [], 0
    for stretch in found.stretches:
        moves, board = range(stretch.first, stretch.last + 1), boards[stretch.first]
        assert Game(board=board).replay(stretch.line).status == "won"
        assert stretch.first + len(stretch.line) + stretch.at_least <= len(game.history)
        assert identity(after(board, stretch.better)) != identity(boards[stretch.first + 1])
        assert Game(board=board).play(stretch.line[0])[0].text == stretch.better_text
        Reader(board, stretch.line, stretch.plan).check(first_told=True)
        unpinned = stretch.at_least - sum(pinned[index] for index in moves)
        assert unpinned > 0
        covered += moves
        in_stretches += unpinned
    assert len(covered) == len(set(covered))
    assert summary.unjudged is None or in_stretches <= summary.unjudged
    assert ("could not pin" in summary.text) == bool(summary.unjudged)


@pytest.mark.slow
@pytest.mark.parametrize("budget", [200_000, 1_000_000])
def test_a_win_whose_slips_all_lie_in_its_opening_adds_up(budget):
    asked = orjson.loads((DATA / "wandering-win.json").read_bytes())
    game = Game(asked["deal"], asked["variant"]).replay(asked["history"])
    found = review(game, budget)
    check_that_it_adds_up(game, found)
    assert found.summary.text.startswith("Won in 97 moves, 12 over the par of 85.")
    assert found.summary.key_moves if budget == 1_000_000 else found.stretches


def test_a_stretch_is_as_narrow_as_its_proof():
    # Seven moves where five would do. The first is as good as any found, and so are the last two.
    to_win = [(3, 5), (3, 4), (3, 5), (3, 4), (3, 3), (2, 2), (1, 1), (0, 0)]
    wastes = [(0, 2), (0, 3), (0, 2), (0, 1), (0, 0), (0, 0), (0, 0)]
    spans = wasteful_spans([Bounds(*pair) for pair in to_win], [Bounds(*pair) for pair in wastes])
    assert [*spans] == [Span(first=1, last=3, at_least=2)]


def test_a_review_too_small_to_find_a_slip_still_owns_up_to_the_waste():
    game = Game(2, "freecell")
    summary = review(game.replay(solve(game.board).line), 2).summary
    assert summary.unjudged == summary.wasted == len(game.history) - summary.par > 0
    assert summary.text.endswith("wasted moves on any one move.")


@pytest.mark.parametrize(("budget", "stretches"), [(3_000, 0), (20_000, 1)])
def test_a_total_that_is_not_proved_has_no_remainder_to_speak_of(budget, stretches):
    game = Game(4, "freecell")
    found = review(game.replay(solve(game.board).line[:20]), budget)
    assert found.summary.wasted is found.summary.unjudged is None
    opening, *rest = found.summary.text.removesuffix(".").split(". ")
    assert "still be won, with at least" in opening
    assert rest == ["Moves 3 to 20 together wasted at least two moves"] * stretches
    assert len(found.stretches) == stretches


def check_the_better_move(board, move, fewest_after):
    assert Game(board=board).play(move.better)[0].text == move.better_text
    assert move.plan.moves[0] == move.better
    assert achieved(move.plan, Game(board=board).replay(move.plan.moves).board)
    # A shuffle of cells is known to be a waste even when the best move is not known.
    if move.move[0].isdigit():
        assert len(solve(after(board, move.better), "shortest").line) < fewest_after


def test_key_moves_are_the_losing_move_then_the_costliest():
    found = review(Game(1).replay("8e 1f 2g 3k"))
    assert found.summary == reviewing.Summary(
        moves=4,
        par=PAR[1],
        wasted=4,
        unjudged=0,
        key_moves=[2, 0, 1],
        text="The game could be won until move 3, which lost it. Before that, the costliest slip "
        "was move 1, which wasted three moves.",
    )
    losing = found.moves[2]
    assert (losing.cards, losing.at_least, losing.plan.moves[0]) == (["8S"], None, losing.better)


@pytest.mark.parametrize(
    ("game", "budget", "text"),
    [
        (Game(1), 1_000_000, "No move has been made yet, and the game can be won."),
        (Game(465).replay("1e"), 1_000_000, "This game could not be won from the start."),
        (Game(1).replay("8e"), 1, "The search could not tell whether this game can be won."),
        (
            Game(1).replay("8e"),
            1_000_000,
            "After one move the game can still be won, with three moves wasted so far. "
            "The only slip was move 1, which wasted three moves.",
        ),
        (
            Game(2).replay(solve(Game(2).board, "shortest").line),
            1_000_000,
            f"Won in {PAR[2]} moves, which is par: no win is shorter.",
        ),
    ],
)
def test_the_summary_says_what_was_proved(game, budget, text):
    assert review(game, budget).summary.text == text


def test_the_longest_game_gets_few_searches_and_few_plans():
    searches = []
    token = runner.set(lambda search, budget: searches.append(budget) or search(budget))
    try:
        found = review(Game(1).replay(wandering(10_000)))
    finally:
        runner.reset(token)
    assert len(searches) < 20
    assert sum(move.plan is not None for move in found.moves) == reviewing.MOST_PLANS
    assert (found.summary.wasted, found.moves[-1].wasted) == (10_002, 1)
    assert len(orjson.dumps(found)) < 3_000_000
