import random
from contextlib import suppress
from functools import cache
from itertools import count, islice

import pytest

from eightoff import VARIANTS, Game, solve
from eightoff.coach.progress import after
from eightoff.engine.errors import IllegalMove
from eightoff.engine.histories import MAX_HISTORY
from eightoff.engine.moves import Move
from eightoff.engine.notation import write_move
from eightoff.engine.rules import check, legal_moves
from eightoff.site.fair_play import endings
from eightoff.site.fair_play.endings import is_solver_ending
from eightoff.site.fair_play.steps import Trail, fingerprint, retrace, steps_of
from eightoff.solver.solving import runner
from tests.honest import HELP, disguised, helped, noisy_line, trying

each_variant = pytest.mark.parametrize(
    "variant",
    [
        pytest.param(name, marks=[] if name == "eight-off" else pytest.mark.slow)
        for name in VARIANTS
    ],
)


@cache
def honest_wins(variant, wanted=10):
    games = (trying(Game(deal, variant), random.Random(deal), noise=2) for deal in count(1))
    won = (game for game in games if game.board.won)
    return [next(won) for _ in range(wanted)]


def in_disguise(game):
    hidden = Game(game.deal, game.variant).replay(disguised(game.deal, game.history, game.variant))
    assert hidden.board.won
    assert len(hidden.history) > len(game.history)
    return hidden


def cost(game):
    """The verdict, and the searches and nodes that it took."""
    nodes = []

    def counted(search, budget):
        found = search(budget)
        nodes.append(found[2])
        return found

    token = runner.set(counted)
    try:
        return is_solver_ending(game), len(nodes), sum(nodes)
    finally:
        runner.reset(token)


def to_and_fro(board):
    """Each move that can be taken back: its first card, the move, and the move back."""
    for move in legal_moves(board):
        there, back = after(board, move), Move(move.target, move.source, move.length)
        with suppress(IllegalMove):
            check(there, back)
            card = board.top_cards(move.source, move.length)[0]
            yield card, write_move(board, *move), write_move(there, *back)


def with_long_detour(game):
    """`game` at the greatest length, by a random walk and back from where it has most room.

    The walk first moves a card that the game does not, so that it never crosses the game's path.
    None if there is no such card.
    """
    played = {moved.card for moved in retrace(game) if moved.onto != "home"}
    begun = [Game(game.deal, game.variant).replay(game.history[:made]) for made in range(60)]
    begun.sort(key=lambda start: -len(list(to_and_fro(start.board))))
    ways = [(at, way) for at in begun for way in to_and_fro(at.board) if way[0] not in played]
    if not ways:
        return None
    walk, (aside, move, back) = ways[0]
    chance, rest = random.Random(1), game.history[len(walk.history) :]
    while len(walk.history) + len(rest) < MAX_HISTORY - 1:
        walk.play(move)
        rest.insert(0, back)
        _, move, back = chance.choice([way for way in to_and_fro(walk.board) if way[0] != aside])
    return walk.replay(rest)


@pytest.mark.parametrize("way", HELP)
@each_variant
def test_a_whole_game_of_the_solvers_is_caught_in_disguise(variant, way):
    game = HELP[way](Game(3, variant))
    assert is_solver_ending(game)
    assert is_solver_ending(in_disguise(game))


@pytest.mark.parametrize("way", HELP)
@each_variant
def test_turning_to_the_solver_part_way_is_caught_in_disguise(variant, way):
    chance = random.Random(way)
    games = list(
        islice(filter(None, (helped(won, way, chance) for won in honest_wins(variant))), 5)
    )
    # The check may miss one game in twenty.
    assert sum(map(is_solver_ending, games)) >= 4
    assert sum(is_solver_ending(in_disguise(game)) for game in games) >= 4


@each_variant
def test_honest_wins_are_not_accused(variant):
    assert not any(map(is_solver_ending, honest_wins(variant)))


@pytest.mark.slow
@pytest.mark.parametrize("way", HELP)
def test_a_line_from_the_opening_is_caught_whatever_its_ending_wastes(way, monkeypatch):
    # About one first hint in fifty ends so badly in FreeCell that no later position leads to it.
    monkeypatch.setattr(endings, "FEWEST_STEPS", MAX_HISTORY)
    assert is_solver_ending(in_disguise(HELP[way](Game(5, "freecell"))))


@pytest.mark.slow
def test_twelve_steps_of_help_are_caught_and_eleven_are_not():
    verdicts = {11: [], 12: []}
    for won in honest_wins("eight-off", 30):
        for made in Trail(won.opening(), retrace(won)).indexes():
            game = HELP["any"](Game(won.deal).replay(won.history[:made]))
            steps = len(list(Trail(game.opening(), retrace(game)).steps(made)))
            if steps in verdicts and len(steps_of(game)) > steps:
                verdicts[steps].append(is_solver_ending(game))
    assert set(verdicts[12]) == {True}
    # A player's own last move is now and then the solver's too, which makes twelve.
    assert sum(verdicts[11]) < len(verdicts[11]) / 2


def test_a_game_of_few_steps_is_matched_whole():
    board = ": 9S QS\n: TS JH KS\n: JS QH KH\n:\n:\n:\n:\n:\nFoundations: C-K D-K H-T S-8"
    copied = HELP["shortest"](Game(board=board))
    own = Game(board=board).replay("3a 3b a4")
    own.replay(solve(own.board, "shortest").line)
    assert 0 < len(steps_of(copied)) < len(steps_of(own)) < 12
    assert is_solver_ending(copied)
    assert not is_solver_ending(own)


@pytest.mark.slow
@pytest.mark.parametrize("way", ["any", "shortest"])
def test_the_longest_padding_hides_nothing(way, monkeypatch):
    monkeypatch.setattr(endings, "_MOST_NODES", 100_000)
    games = (helped(won, way, random.Random(1)) for won in honest_wins("eight-off-alternating"))
    assert is_solver_ending(next(filter(None, map(with_long_detour, filter(None, games)))))


@pytest.mark.slow
def test_the_work_on_a_long_game_is_bounded(monkeypatch):
    game = next(filter(None, map(with_long_detour, honest_wins("eight-off-alternating"))))
    _, unhindered, _ = cost(game)
    monkeypatch.setattr(endings, "_MOST_NODES", 50_000)
    verdict, searches, _ = cost(game)
    assert not verdict
    assert searches < 100 < unhindered


def test_the_check_repeats_and_leaves_the_game_as_it_was():
    game = honest_wins("eight-off")[0]
    history = game.history.copy()
    assert cost(game) == cost(game)
    assert game.history == history
    assert game.board.won


def test_the_fair_wins_of_other_tests_differ():
    games = [Game(deal).replay(noisy_line(deal, seed)) for deal in (1, 2) for seed in range(8)]
    assert all(game.board.won for game in games)
    assert len({fingerprint(game, steps_of(game)) for game in games}) == len(games)


def test_a_detour_is_found_though_a_card_goes_home_in_it():
    board = ": KS QS JS\n: KH QH JH\n:\n:\n:\n:\n:\n:\nFoundations: C-K D-K H-T S-T"
    steps = [steps_of(Game(board=board).replay(moves)) for moves in ("1a 2h ab b1", "1a 2h")]
    assert steps == [[], ["JSc"]]


def test_a_fingerprint_is_what_earlier_releases_stored():
    game = Game(1).replay("8e ef 1g")
    assert steps_of(game) == ["TCc", "6Dc"]
    assert fingerprint(game, steps_of(game)) == "d08cdeec6ac0ddb3bf79"
