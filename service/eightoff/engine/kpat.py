"""The position in a game that KPat saved: the deal, then where each move put its cards."""

import re
from collections import defaultdict
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from eightoff.engine.board_text import Piles
from eightoff.engine.cards import DECK, RANK, RANKS, Card, read_suit
from eightoff.engine.errors import BadBoard, TooLarge
from eightoff.engine.user_text import quote, unwrapped, whole_number

MAX_SAVE = 80_000

_OPENING = re.compile(r"[\s\ufeff]*+(?:```[a-z]*\s*+)?<[?!a-z]")
_PILE = re.compile(r"(store|freecell|target)([0-9]{1,2})")
_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king"
_RANKS = dict(zip(_RANK_WORDS.split(), RANKS, strict=True))


def is_save(text: str) -> bool:
    return bool(_OPENING.match(text))


def piles_in_save(text: str) -> Piles:
    places: dict[Card, tuple[int, str, int]] = {}
    counts: dict[str, int] = defaultdict(int)
    for state in _game(text).iterfind("state"):
        for move in state.iterfind("move"):
            kind, number, position = _place(move)
            counts[kind] = max(counts[kind], number + 1)
            for depth, card in enumerate(move.iterfind("card"), position):
                places[_card(card)] = depth, kind, number
        # The states after this one were undone.
        if state.get("current") == "true":
            break
    piles: dict[tuple[str, int], list[Card]] = defaultdict(list)
    for name in sorted(places, key=places.__getitem__):
        piles[places[name][1:]].append(name)
    columns, cells, homes = (
        [piles[kind, number] for number in range(counts[kind])]
        for kind in ("store", "freecell", "target")
    )
    return Piles(
        columns,
        [cell[-1] if cell else None for cell in cells],
        [(home[-1][1], RANK[home[-1]]) for home in homes if home],
    )


def _game(text: str) -> Element:
    if len(text) > MAX_SAVE:
        raise TooLarge(f"A saved game may have {MAX_SAVE:,} characters.", MAX_SAVE)
    try:
        game = ElementTree.fromstring(unwrapped(text).lstrip("\ufeff \t\r\n"))
    except DefusedXmlException:
        raise BadBoard("A saved game may not declare XML entities.") from None
    except (ParseError, UnicodeError) as error:
        raise BadBoard(f"This is not valid XML: {error}.") from None
    if game.tag != "kpat-game" or game.get("game-type") != "freecell":
        raise BadBoard(
            "The only XML that is read is a FreeCell game saved by KPat, as a .kpat file."
        )
    return game


def _place(move: Element) -> tuple[str, int, int]:
    pile, position = move.get("pile", ""), move.get("position")
    named, depth = _PILE.fullmatch(pile), whole_number(position, 0, len(DECK))
    if not named or depth is None:
        raise BadBoard(f"Cannot read position {quote(position)} of the pile {quote(pile)}.")
    return named[1], int(named[2]), depth


def _card(card: Element) -> Card:
    rank, suit = card.get("rank", ""), card.get("suit", "")
    if rank not in _RANKS or not (letter := read_suit(suit)):
        raise BadBoard(f"Cannot read {quote(rank)} of {quote(suit)} as a card.")
    return _RANKS[rank] + letter
