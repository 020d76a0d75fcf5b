import random

import pytest

from eightoff import VARIANTS, Game, explain, review, solve
from eightoff.coach.progress import after, identity
from eightoff.coach.wording.losses import why_lost
from eightoff.engine.cards import KING, RANKS
from eightoff.engine.rules import legal_moves
from eightoff.solver.trapping import find_trap
from tests.games import position, random_play

RULES = [
    *VARIANTS.values(),
    VARIANTS["freecell"].with_rules(cells=1),
    VARIANTS["freecell"].with_rules(cells=0),
    VARIANTS["freecell"].with_rules(cells=2, empty_column="king"),
    VARIANTS["bakers-game"].with_rules(cells=2),
]


def plainly_trapped(board, limit):
    """Try every legal move, with no shortcut at all. None if there are too many positions."""
    highest, seen, stack = dict(board.foundations), {identity(board)}, [board]
    while stack:
        here = stack.pop()
        highest = {suit: max(rank, here.foundations[suit]) for suit, rank in highest.items()}
        for there in (after(here, move) for move in legal_moves(here)):
            if identity(there) not in seen:
                seen.add(identity(there))
                stack.append(there)
        if len(seen) > limit:
            return None
    return {RANKS[rank] + suit for suit, rank in highest.items() if rank < KING}


def just_lost(variant, chance):
    """Part of a win, then random moves until the game is lost, if that comes soon."""
    game = Game(chance.randint(1, 100_000), variant)
    game.replay(solve(game.board, max_nodes=2_000).line[: chance.randint(0, 30)])
    for _ in range(30):
        if solve(game.board, max_nodes=2_000).verdict == "lost":
            return game.board
        random_play(game, 1, chance)
    return None


@pytest.mark.slow
@pytest.mark.parametrize("variant", RULES, ids=lambda variant: str(variant.cache_key))
def test_trapped_cards_match_a_plain_search(variant):
    chance, checked = random.Random(str(variant.cache_key)), 0
    for _ in range(300):
        board = just_lost(variant, chance)
        if board and (expected := plainly_trapped(board, 600)) is not None:
            assert sorted(find_trap(board).cards) == sorted(expected), str(board)
            if (checked := checked + 1) == 12:
                break
    assert checked == 12


def test_only_a_complete_search_of_a_lost_position_names_cards():
    assert find_trap(Game(1).board).cards is None
    assert find_trap(Game(465).board, 5).cards is None
    assert find_trap(Game(465).board).cards
    assert (explain(Game(1).board).trapped, explain(Game(1).board).why_lost) == (None, None)


def test_a_buried_card_is_counted_against_the_cells():
    cells = "9D TD - JD"
    game = position(
        "8D KD QD AD 2D 3D 4D 5D 6D 7D", cells=cells, home="KC KH KS", variant="seahaven"
    )
    found = explain(game.board)
    assert (found.hint.verdict, found.plan, found.trapped) == ("lost", None, ["AD"])
    assert found.why_lost == (
        "No order of moves can now send the Ace of diamonds home: it lies under six cards, "
        "and one cell is empty."
    )


def test_depth_is_not_blamed_when_the_cells_could_take_it():
    assert why_lost(position("5D 9C", "7S", home="2D").board, ["5D", "7S"]) == (
        "No order of moves can now send the 5 of diamonds home: the 4 can get there, but never "
        "with the 5 free to follow. The 7 of spades is trapped too."
    )


def test_a_review_tells_of_the_position_just_after_the_losing_move():
    found, then = review(Game(1).replay("8e 1f 2g 3k")), explain(Game(1).replay("8e 1f 2g").board)
    assert (found.trapped, found.why_lost) == (then.trapped, then.why_lost)
    assert set(found.trapped) == plainly_trapped(Game(1).replay("8e 1f 2g").board, 5_000)


def test_a_card_can_be_trapped_in_a_cell():
    game = Game(300132, "eight-off-alternating").replay(
        "7h 2h 8h ch 4h 81 8c 8h dh 6h 46 4d 4e 4h 2f 28 23 2h 6g 6h 8k 8h 73 65 76 7h 3h 12 1h 71 "
        "75 c6 3c 3h d8 38 3d b8 3b 35 3h f8 65 25 6f"
    )
    found = explain(game.board)
    assert (found.trapped, game.board.cells[0]) == (["AC", "5S", "8H", "TD"], "8H")
    assert found.why_lost.startswith("No order of moves can now send the Ace of clubs home")
