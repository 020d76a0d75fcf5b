import random
from dataclasses import replace

import pytest

from eightoff import VARIANTS, Game, analyze, explain, hint, solve
from eightoff.coach.plans import PlanStep, plan_for
from tests.coach.claims import CLAIMS, Reader
from tests.games import mid_game, position, random_play

RULES = [
    *VARIANTS.values(),
    VARIANTS["freecell"].with_rules(cells=2),
    VARIANTS["freecell"].with_rules(cells=6, empty_column="king"),
    VARIANTS["seahaven"].with_rules(builds_by="alternating_color"),
    VARIANTS["seahaven"].with_rules(cells=3, empty_column="any"),
]


def goal_of(plan):
    return plan.goal, plan.card or plan.column


def lines(variant, chance, games):
    """Boards with winning lines: short ones, greedy ones, and some that start with nonsense."""
    for _ in range(games):
        game = Game(chance.randint(1, 100_000), variant)
        line = solve(game.board, chance.choice(["any", "shortest"]), 5_000).line
        for made, move in enumerate(line[:-25]):
            yield game.board.copy(), line[made:]
            detour = random_play(Game(board=game.board), chance.randint(1, 3), chance)
            if rest := solve(detour.board, max_nodes=2_000).line:
                yield game.board.copy(), [entry.rstrip("*") for entry in detour.history] + rest
            game.play(move)


@pytest.mark.slow
def test_all_that_a_plan_says_is_true():
    chance, met, goals = random.Random(1), set(), set()
    for variant in RULES:
        for board, line in lines(variant, chance, games=2):
            plan = plan_for(board, line)
            met |= Reader(board, line, plan).check()
            Reader(board, line, plan_for(board, line, first_told=True)).check(first_told=True)
            goals.add(plan.goal)
    assert len(goals) == 5
    assert set(CLAIMS) - met == {
        "that wins the game",
        next(c for c in CLAIMS if "another cell" in c),
    }


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("the 9 of hearts", "the 9 of clubs"),
        ("one cell", "two cells"),
        ("Dig out the Ace", "Dig out the 2"),
    ],
)
def test_a_false_claim_is_caught(true, false):
    board = Game(3).replay("5h").board
    line = ["5e", "5h", *solve(Game(3).replay("5h 5e 5h").board).line]
    plan = plan_for(board, line)
    Reader(board, line, plan).check()
    with pytest.raises(AssertionError):
        Reader(board, line, replace(plan, text=plan.text.replace(true, false))).check()


@pytest.mark.parametrize("variant", RULES, ids=lambda variant: str(variant.cache_key))
def test_a_goal_is_kept_while_its_moves_are_followed(variant):
    for deal in (2, 3):
        game, earlier, played = Game(deal, variant), None, None
        line = solve(game.board, "shortest", 5_000).line
        for made, move in enumerate(line):
            plan = plan_for(game.board, line[made:])
            just_parked = plan.goal == "free_cell" and played == [plan.card]
            if earlier and earlier.moves[1:] and not just_parked:
                assert (goal_of(plan), plan.moves) == (goal_of(earlier), earlier.moves[1:])
            earlier, played = plan, plan.steps[0].cards
            game.play(move)


@pytest.mark.slow
def test_fresh_hints_nearly_always_keep_the_goal():
    kept = []
    for deal in range(1, 9):
        game, earlier = Game(deal), None
        while plan := explain(game.board).plan:
            if earlier and earlier.moves[1:]:
                kept.append(goal_of(plan) == goal_of(earlier))
            earlier = plan
            game.play(plan.moves[0])
        assert game.status == "won"
    assert sum(kept) >= 0.95 * len(kept) > 100


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_plan_starts_the_hints_line(variant):
    board = mid_game(variant, random.Random(5)).board
    found = explain(board)
    assert found.hint == hint(board)
    assert (found.plan is None) == (found.hint.kind != "winning")
    if found.plan:
        Reader(board, found.hint.line, found.plan).check()


def test_each_winning_move_of_an_analysis_has_a_plan():
    for move in analyze(Game(1).replay("8e 1f").board).moves:
        first = move.plan and move.plan.moves[0]
        assert first == (move.move if move.verdict == "winnable" else None)


@pytest.mark.parametrize(
    ("game", "line", "goal", "text"),
    [
        pytest.param(
            position("9S AD JC 5H", "6H"),
            "12 1a 1h",
            ("send_home", "AD"),
            "Dig out the Ace of diamonds. Move the 5 of hearts onto the 6 of hearts, put the Jack "
            "of clubs in a cell, then send the Ace home. That uses one cell.",
            id="a dig",
        ),
        pytest.param(
            position("9H AD 9C 2S", home="AS"),
            "1h 1a 1h",
            ("send_home", "AD"),
            "Dig out the Ace of diamonds. Send the 2 of spades home, put the 9 of clubs in a cell, "
            "then send the Ace home. That uses one cell.",
            id="not the first goal that comes true",
        ),
        pytest.param(
            position("9S AD JC", "2H 5H", "6H"),
            "23 1a 1h",
            ("untie_knot", "5H"),
            "Get the 5 of hearts off the 2 of hearts, which must go home before it. Move the 5 "
            "onto the 6 of hearts.",
            id="no credit for a dig that does not need it",
        ),
        pytest.param(
            position("KD AH", "9C 2H"),
            "1h 2h",
            ("send_home", "AH"),
            "Send the Ace of hearts home. That uncovers the King of diamonds. The 2 of hearts can "
            "then go home too.",
            id="no doubt about a follower's suit",
        ),
        pytest.param(
            position("5H", "6H", cells="KS"),
            "12 a1",
            ("empty_column", "1"),
            "Clear column 1 for the King of spades. Move the 5 of hearts onto the 6 of hearts.",
            id="a column for a King in a cell",
        ),
        pytest.param(
            position("4C KS", empty=1),
            "12",
            ("fill_column", "KS"),
            "Move the King of spades to the empty column. That uncovers the 4 of clubs.",
            id="a column for a King in a column",
        ),
        pytest.param(
            position("9S AD JC", "6H", cells="5H 9D 9C 9H", variant="bakers-game"),
            "a2 1a 1h",
            ("send_home", "AD"),
            "Dig out the Ace of diamonds. Move the 5 of hearts onto the 6 of hearts, put the Jack "
            "of clubs in a cell, then send the Ace home.",
            id="a cell freed for the dig",
        ),
        pytest.param(
            position("KS", home="KC KD KH QS"),
            "1a ab bh",
            ("empty_column", "1"),
            "Clear column 1. Put the King of spades in a cell. That uses one cell.",
            id="a silly line",
        ),
        pytest.param(
            position(cells="KS", home="KC KD KH QS"),
            "ab bh",
            ("send_home", "KS"),
            "Get the King of spades home. First, move the King to another cell. After that, send "
            "the King home.",
            id="a move that the goal does not need",
        ),
        pytest.param(
            position(cells="KS", home="KC KD KH QS"),
            "ah",
            ("send_home", "KS"),
            "Send the King of spades home. That wins the game.",
            id="the last card",
        ),
        pytest.param(
            position("9S AD JH TH", "QH"),
            "12 1h",
            ("send_home", "AD"),
            "Dig out the Ace of diamonds. Move the Jack and 10 of hearts onto the Queen of hearts, "
            "then send the Ace home.",
            id="a run",
        ),
    ],
)
def test_the_goal_that_a_player_would_name(game, line, goal, text):
    plan = plan_for(game.board, line.split())
    assert (goal_of(plan), plan.text) == (goal, text)
    Reader(game.board, line.split(), plan).check()


def test_a_long_plan_tells_how_it_starts_and_leaves_the_rest_to_its_steps():
    board, line = position("AD 3S 9S 4D 3C", "4C", "4S").board, ["12", "1a", "1b", "13", "1h"]
    plan = plan_for(board, iter(line))
    assert plan.text == (
        "Dig out the Ace of diamonds. That takes five moves. First, move the 3 of clubs onto the 4 "
        "of clubs, then put the 4 of diamonds and the 9 of spades in cells."
    )
    assert plan.steps[3] == PlanStep(
        move="13",
        cards=["3S"],
        source="1",
        target="3",
        text="Move the 3 of spades from column 1 onto the 4 of spades in column 3.",
    )


def test_a_nudge_says_what_is_wrong_with_a_knot():
    plan = plan_for(position("AD", "KH", "9C", "5H QH").board, ["42", "1h"])
    assert plan.nudge == "In column 4, the Queen of hearts covers the 5 of its own suit."
