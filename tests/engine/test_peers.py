"""The engine against other programs: PySol's deals, and Freecell Solver's lines and boards."""

import subprocess

import pytest
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game as PySolGame
from pysol_cards.random_base import RandomBase

from eightoff import Game
from tests.programs import need

PEER_NAMES = {
    "eight-off": "eight_off",
    "bakers-game": "bakers_game",
    "seahaven": "seahaven",
    "freecell": "freecell",
}
FREECELL_PRO_DEALS = [2**31, 3_123_456_789, 2**32 - 1, 2**32, 2**32 + 1, 3 * 2**31, 2**33 - 1]


def pysol_layout(variant, deal):
    game = PySolGame(PEER_NAMES[variant], deal, RandomBase.DEALS_MS, 13)
    return game.calc_layout_string(CardRenderer(True))


def fc_solve(game, *options):
    command = [need("fc-solve", "freecell-solver-bin"), "-l", "as"]
    command += ["-g", PEER_NAMES[game.variant.name], *options]
    return subprocess.run(command, input=f"{game.board}\n", text=True, capture_output=True).stdout


@pytest.mark.parametrize("variant", PEER_NAMES)
def test_deals_match_pysol(variant):
    for deal in [*range(1, 51), 11982, 32000, 100_000, 2**31 - 1, *FREECELL_PRO_DEALS]:
        text = pysol_layout(variant, deal)
        theirs, ours = Game(variant=variant, board=text).board, Game(deal, variant).board
        assert ours.columns == theirs.columns
        assert list(filter(None, ours.cells)) == list(filter(None, theirs.cells))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variant", "must_use"),
    [("eight-off", "k"), ("bakers-game", "v"), ("seahaven", "10"), ("freecell", "v")],
)
def test_fc_solve_lines_win_unedited(variant, must_use):
    lines = ""
    for deal in range(1, 10):
        game = Game(deal, variant)
        line = fc_solve(game, "-m", "-snx").split("\n\n")[1]
        assert game.replay(line).status == "won"
        assert game.history == line.split()
        lines += line
    assert must_use in lines


@pytest.mark.slow
def test_boards_that_fc_solve_prints_are_read_with_their_cell_positions():
    game = Game(1)
    line = fc_solve(game, "-m", "-snx").split("\n\n")[1].split()
    printed = [part for part in fc_solve(game, "-p", "-t").split("\n\n") if "Freecells" in part]
    assert len(printed) == len(line) + 1
    for move, text in zip(line, printed[1:], strict=True):
        game.play(move)
        assert Game(board=text).board == game.board


@pytest.mark.slow
@pytest.mark.parametrize("variant", PEER_NAMES)
@pytest.mark.parametrize("flags", ["-m -snx", "-m -sam"])
def test_fc_solves_whole_output_for_pysols_layout(variant, flags):
    for deal in (1, 2, 2**32 + 2):
        output = fc_solve(Game(variant=variant, board=pysol_layout(variant, deal)), *flags.split())
        assert Game(deal, variant).replay(output, "pysol").status == "won"


@pytest.mark.slow
@pytest.mark.parametrize("variant", PEER_NAMES)
def test_fc_solves_default_display_is_read_at_every_move(variant):
    game = Game(1, variant)
    line = fc_solve(game, "-m", "-snx").split("\n\n")[1].split()
    first, *printed, _ = fc_solve(game).split("=" * 20)
    assert Game(variant=variant, board=first).board == game.board
    for move, text in zip(line, printed, strict=True):
        game.play(move)
        assert Game(variant=variant, board=text).board == game.board
