"""The cards of a move, as a player would name them."""

from collections.abc import Sequence

from eightoff.engine.cards import Card, card_name

_MOST_LISTED = 3


def run_name(cards: Sequence[Card]) -> str:
    """One card or a run, head first, such as `the Jack and 10 of hearts`."""
    *first, last = [card_name(card) for card in cards]
    if not first:
        return f"the {last}"
    if len(cards) <= _MOST_LISTED and len({card[1] for card in cards}) == 1:
        return f"the {', '.join(name.split()[0] for name in first)} and {last}"
    return f"the {first[0]} and the {'cards on it' if first[1:] else last}"
