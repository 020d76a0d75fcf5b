import pytest

from eightoff import Game
from eightoff.site.fair_play import judging
from eightoff.solver import catalog
from tests.ranked import line

SUITS = [[rank + suit for rank in "KQJT98765432A"] for suit in "CDHS"]
HOME = [f"{column}h" for column in "1234" for _ in range(13)]


def achievements(game):
    return judging.achievements(game, catalog.look_up(game.variant, game.deal).par)


def earned(history, variant="eight-off"):
    """For a game from four sorted columns."""
    text = "\n".join(": " + " ".join(column) for column in [*SUITS, [], [], [], []])
    game = Game(variant=variant, board=text).replay(history)
    assert game.board.won
    return achievements(game)


def through_cells(cards):
    cells = "abcdefgk"[:cards]
    return [f"1{cell}" for cell in cells] + [f"{cell}h" for cell in cells] + HOME[cards:]


@pytest.mark.parametrize(("moves", "expected"), [(99, True), (100, False)])
def test_under_100_moves(moves, expected):
    assert ("under_100_moves" in achievements(Game(1).replay(padded(moves)))) == expected


def padded(moves):
    return line(1, moves - len(line(1, goal="shortest")), goal="shortest")


def test_six_cells():
    assert "six_cells" in earned(through_cells(6))
    assert "six_cells" not in earned(through_cells(7))
    assert "six_cells" not in earned(through_cells(1), "bakers-game")


def test_a_king_into_an_empty_column():
    assert "king_to_empty_column" in earned([*HOME[:12], "1a", "a5", "5h", *HOME[13:]])
    assert "king_to_empty_column" in earned([*HOME[:11], "15", "5h", "5h", *HOME[13:]])
    assert "king_to_empty_column" not in earned(["15", "5h", *HOME[1:]], "eight-off-any")


def test_par():
    assert "par" in achievements(Game(1).replay(line(1, goal="shortest")))
    assert "par" not in achievements(Game(1).replay(line(1, 2, goal="shortest")))


def test_stars_do_not_change_what_is_too_fast():
    starred = [move + "*" if move.endswith("h") else move for move in line(1)]
    limit = 100 * (len(starred) - 52)
    for history in (line(1), starred):
        game = Game(1).replay(history)
        assert [judging.is_too_fast(game, "human", ms) for ms in (limit - 1, limit)] == [
            True,
            False,
        ]
