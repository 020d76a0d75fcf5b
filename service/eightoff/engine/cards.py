"""Cards, each a two-letter string: rank, then suit."""

from eightoff.engine.user_text import typed

Card = str

RANKS = "A23456789TJQK"
SUITS = "CDHS"
KING = 13

DECK: tuple[Card, ...] = tuple(rank + suit for rank in RANKS for suit in SUITS)
RANK: dict[Card, int] = {card: RANKS.index(card[0]) + 1 for card in DECK}
OTHER_COLOR = {"C": "DH", "D": "CS", "H": "CS", "S": "DH"}

SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_RANK_NAMES = {"A": "Ace", "T": "10", "J": "Jack", "Q": "Queen", "K": "King"}
_SUIT_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2)
_SPELLINGS = {card: card for card in DECK} | {f"{RANK[card]}{card[1]}": card for card in DECK}


def read_suit(text: str) -> str | None:
    """The suit that a letter, symbol or name stands for, or None."""
    suit = typed(text).upper().translate(_SUIT_SYMBOLS)
    return next((s for s, name in SUIT_NAMES.items() if suit in (s, name.upper())), None)


def read_card(text: str) -> Card | None:
    """The card that `text` names in any letter case, its rank 1 to 13 or a letter; or None."""
    if text in RANK:
        return text
    return _SPELLINGS.get(typed(text).upper().translate(_SUIT_SYMBOLS))


def card_name(card: Card) -> str:
    """The card in English, such as `Queen of hearts`."""
    return f"{_RANK_NAMES.get(card[0], card[0])} of {SUIT_NAMES[card[1]]}"
