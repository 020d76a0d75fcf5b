import pytest

from eightoff.engine.run_names import run_name


@pytest.mark.parametrize(
    ("cards", "name"),
    [
        ("JH", "the Jack of hearts"),
        ("JH TH", "the Jack and 10 of hearts"),
        ("JH TH 9H", "the Jack, 10 and 9 of hearts"),
        ("JH TH 9H 8H", "the Jack of hearts and the cards on it"),
        ("JH TS", "the Jack of hearts and the 10 of spades"),
        ("JH TS 9H", "the Jack of hearts and the cards on it"),
    ],
)
def test_a_run_is_named_by_its_cards(cards, name):
    assert run_name(cards.split()) == name
