"""Custom boards, from board text, KPat's save, the API's JSON or Solvitaire's."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from eightoff.engine.board import Board
from eightoff.engine.board_text import Piles, piles_in_text
from eightoff.engine.cards import DECK, KING, RANK, RANKS, SUITS, Card, read_card, read_suit
from eightoff.engine.errors import BadBoard
from eightoff.engine.kpat import is_save, piles_in_save
from eightoff.engine.user_text import quote, typed, whole_number
from eightoff.engine.variants import Variant, title_in_play

SOLVITAIRE_COLUMNS = "tableau piles"

_TOP_RANKS = {name: rank for rank, name in enumerate("0" + RANKS)}
_MOST_ENTRIES = 2 * len(DECK)


def read_board(variant: Variant, layout: object) -> Board:
    """Read any position that has all 52 cards, or raise BadBoard with what is wrong."""
    if isinstance(layout, str):
        piles = piles_in_save(layout) if is_save(layout) else piles_in_text(variant, layout)
        return _assemble(variant, *piles)
    if not isinstance(layout, Mapping):
        raise BadBoard("A board is board text, or an object with columns, cells and foundations.")
    read = _from_solvitaire if SOLVITAIRE_COLUMNS in layout else _from_json
    return _assemble(variant, *read(layout))


def _from_json(layout: Mapping[str, object]) -> Piles:
    layout = _members(layout, "columns")
    homes = layout.get("foundations", {})
    if not isinstance(homes, Mapping):
        raise BadBoard('The foundations must be an object such as {"C": 0, "D": 2}.')
    cells = _listed(layout.get("cells", []), "The cells")
    return Piles(_columns(layout.get("columns")), cells, homes.items())


def _from_solvitaire(layout: Mapping[str, object]) -> Piles:
    """It lists the cards that are home, by pile or all together."""
    layout = _members(layout, SOLVITAIRE_COLUMNS, unused=("stock", "waste", "reserve"))
    home = [
        _card(card, "the foundations")
        for pile in _listed(layout.get("foundations", []), "The foundations")
        for card in ([pile] if isinstance(pile, str) else _listed(pile, "A foundation"))
    ]
    return Piles(
        _columns(layout.get(SOLVITAIRE_COLUMNS)),
        _listed(layout.get("cells", []), "The cells"),
        {card[1]: RANK[card] for card in sorted(home, key=RANK.__getitem__)}.items(),
    )


def _members(
    layout: Mapping[str, object], columns: str, unused: Sequence[str] = ()
) -> dict[str, object]:
    """Those that are not null. The `unused` piles of other games may be there, if empty."""
    for key, value in layout.items():
        if key not in (columns, "cells", "foundations") and (key not in unused or value):
            raise BadBoard(f"A board has {columns}, cells and foundations, and no {quote(key)}.")
    return {key: value for key, value in layout.items() if value is not None}


def _columns(value: object) -> list[Sequence[object]]:
    columns = _listed(value, "The columns")
    return [_listed(column, f"Column {number}") for number, column in enumerate(columns, 1)]


def _listed(value: object, what: str) -> Sequence[object]:
    if not isinstance(value, list | tuple):
        raise BadBoard(f"{what} must be a list, not {quote(value)}.")
    if len(value) > len(DECK):
        raise BadBoard(f"{what} cannot have {len(value):,} entries: a deck has 52 cards.")
    return value


def _assemble(
    variant: Variant,
    columns: Sequence[Sequence[object]],
    cells: Sequence[object],
    homes: Iterable[Sequence[object]],
) -> Board:
    if (entries := sum(map(len, columns)) + len(cells)) > _MOST_ENTRIES:
        raise BadBoard(f"This board has {entries:,} entries, and a deck has 52 cards.")
    piles = [[_card(c, f"column {n}") for c in column] for n, column in enumerate(columns, 1)]
    held = [None if cell in (None, "", "-") else _card(cell, "the cells") for cell in cells]
    if any(held[variant.cells :]):
        room = "1 cell" if variant.cells == 1 else f"{variant.cells} cells"
        raise BadBoard(f"{title_in_play(variant)} has {room}, and this board uses more.")
    if len(piles) != variant.columns:
        raise BadBoard(
            f"{variant.title} has {variant.columns} columns, and this board has {len(piles)}. "
            "In board text, an empty column is a line with only ':'. But if the lines are rows "
            "across, write '-' wherever a column has no card."
        )
    held = (held + [None] * variant.cells)[: variant.cells]
    board = Board(variant, piles, held, _foundations(homes))
    _check_deck(board)
    return board


def _card(value: object, place: str) -> Card:
    card = read_card(value) if isinstance(value, str) else None
    if card is None:
        raise BadBoard(f"Cannot read {quote(value)} in {place} as a card.")
    return card


def _foundations(homes: Iterable[Sequence[object]]) -> dict[str, int]:
    ranks: dict[str, int] = {}
    for name, top in homes:
        suit = read_suit(str(name))
        if suit is None:
            raise BadBoard(f"Cannot read {quote(name)} in the foundations as a suit.")
        if suit in ranks:
            raise BadBoard(f"The foundation {suit} is given twice.")
        rank = _TOP_RANKS.get(typed(top).upper(), whole_number(top, 0, KING))
        if rank is None:
            raise BadBoard(f"The foundation {suit} must be a rank from 0 to 13, not {quote(top)}.")
        ranks[suit] = rank
    return {suit: ranks.get(suit, 0) for suit in SUITS}


def _check_deck(board: Board) -> None:
    seen = Counter(chain(board.cells, *board.columns))
    seen.update(card for card in DECK if RANK[card] <= board.foundations[card[1]])
    problems = [f"{card} appears {seen[card]} times." for card in DECK if seen[card] > 1]
    if missing := [card for card in DECK if not seen[card]]:
        problems.append(f"{', '.join(missing)} {'is' if len(missing) == 1 else 'are'} missing.")
    if problems:
        raise BadBoard(*problems)
