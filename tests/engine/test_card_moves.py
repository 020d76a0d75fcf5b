"""A card dropped on another, and the cards that a refusal names."""

import random
import re

import pytest

from eightoff import VARIANTS, BadNotation, CardMove, Game, IllegalMove
from eightoff.engine.cards import DECK, card_name
from tests.games import position, random_play


def game():
    return position("9D 8D", "KS 7D 6D", "QH 4C", cells="5D", home="3C AS")


@pytest.mark.parametrize(
    ("card", "to", "move"), [("7D", "8D", "21"), ("5d", " 6♦", "a2"), ("4C", "3C", "3h")]
)
def test_a_card_goes_to_the_pile_of_the_card_that_it_is_dropped_on(card, to, move):
    assert game().play(CardMove(card, to))[0].move == move


@pytest.mark.parametrize(
    ("card", "to", "reason", "cards"),
    [
        ("8D", "7D", "card_covered", ["7D", "6D"]),
        ("6D", "KS", "card_covered", ["KS", "7D"]),
        ("4C", "8D", "wrong_suit", ["4C", "8D"]),
        ("6D", "8D", "wrong_rank", ["6D", "8D"]),
        ("4C", "5D", "cell_occupied", ["5D"]),
        ("4C", "AS", "wrong_suit", ["4C", "AS"]),
        ("3C", "4C", "from_foundation", []),
    ],
)
def test_a_drop_that_is_refused(client, card, to, reason, cards):
    move = {"card": card, "to": to}
    problem = client.post("/move", json={"board": str(game().board), "move": move}).json
    assert (problem["reason"], problem["cards"], problem["move"]) == (reason, cards, move)


@pytest.mark.parametrize("to", ["7D", "6D"])
def test_a_drop_where_the_card_lies(to):
    with pytest.raises(BadNotation, match="already there"):
        game().play(CardMove("6D", to))


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_refusals_cards_are_those_that_it_names(variant):
    chance, refusals = random.Random(1), []
    names = {card_name(card): card for card in DECK}
    for deal in range(1, 6):
        played = random_play(Game(deal, variant), 10 * deal, chance)
        for _ in range(200):
            wish = CardMove(chance.choice(DECK), chance.choice([None, *"123ah", *DECK[:9]]))
            try:
                played.play(wish if chance.random() < 0.5 else "".join(chance.sample("12345ah", 2)))
            except IllegalMove as refusal:
                refusals.append(refusal)
            except BadNotation:
                pass
    for refused in refusals:
        named = re.findall("|".join(names), str(refused))
        assert refused.cards == [names[name] for name in named]
    assert {len(refused.cards) for refused in refusals} == {0, 1, 2}
