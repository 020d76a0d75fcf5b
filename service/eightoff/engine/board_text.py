"""Which words of a board's text are in which pile. `layouts` reads them as cards.

Lines of cards may be columns, or rows across, and the first or last may be the cells. Every
reading is tried, and the text is refused unless one stands out.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from eightoff.engine.board_lines import Line, Sheet, read_sheet
from eightoff.engine.cards import DECK, read_card
from eightoff.engine.errors import BadBoard, TooLarge
from eightoff.engine.rows import CARD_WIDTH, Evidence, have_holes, is_gap, read_cells, read_rows
from eightoff.engine.user_text import plain, unwrapped
from eightoff.engine.variants import Variant

MAX_BOARD_TEXT = 20_000

_COMMENT = re.compile(r"#.*")
_TABLE_EDGE = re.compile(r"^[ \t]*+\||\|[ \t]*+$", re.MULTILINE)
_COLUMN_LABELS = ("column", "col", "cascade", "stack", "pile", "tableau")
_MOST_ENTRIES = 300
_WIDEST_MARGIN = 2
_CELLS_ON_A_LINE = 4

_SAY_WHICH = (
    "For columns, start each line with ':'; an empty one is a line with only ':'. For rows across, "
    "write '-' wherever a column has no card, and leave no blank lines. Put the cells after "
    "'Freecells:', even if all are empty, and the cards that are home after 'Foundations:'."
)


class Piles(NamedTuple):
    """A board's parts, still unread. A foundation is a suit and its top rank."""

    columns: Sequence[Sequence[object]]
    cells: Sequence[object]
    foundations: Iterable[Sequence[object]]


class _Reading(NamedTuple):
    columns: list[list[str]]
    cells: list[str | None]
    evidence: Evidence
    name: str
    """What to call it, if it has a rival."""
    across: bool = False
    """Whether the lines are rows."""
    cells_below: bool = False


def piles_in_text(variant: Variant, text: str) -> Piles:
    if len(text) > MAX_BOARD_TEXT:
        raise TooLarge(f"Board text may have {MAX_BOARD_TEXT:,} characters.", MAX_BOARD_TEXT)
    text = "\n".join([*plain(unwrapped(text)).replace('"', "").splitlines(), ""])
    # A comment leaves its mark, so that a line with nothing else is not taken for a blank one.
    text = _TABLE_EDGE.sub("", _COMMENT.sub("#", text))
    check_entries(len(re.sub("[,;|#]", " ", text).split(maxsplit=_MOST_ENTRIES)))
    sheet = read_sheet(re.sub("[;|]", ",", text), variant.columns)
    if not (sheet.lines or sheet.homes or sheet.cells):
        raise BadBoard("The text holds no cards. Write them like 'QS' or '10H'.")
    readings = [
        reading
        for cells, lines in _splits(variant, sheet)
        for reading in _readings(variant, sheet, cells, lines)
        if not any(reading.cells[variant.cells :]) or not cells
    ]
    if not readings:
        return Piles(_unread(variant, sheet), _cells(variant, sheet, [], 0), sheet.homes)
    best = _choose(variant, sheet, readings)
    return Piles(best.columns, best.cells, sheet.homes)


def check_entries(count: int) -> None:
    """Refuse text unread if a rough count shows that it holds far more than a board."""
    if count > _MOST_ENTRIES:
        raise BadBoard(f"This board has over {_MOST_ENTRIES} entries, and a deck has 52 cards.")


def _splits(variant: Variant, sheet: Sheet) -> Iterator[tuple[list[Line], list[Line]]]:
    """Each way to part the lines into cells with no label, and the rest."""
    lines = sheet.lines
    held = lines[: sheet.above]
    room = variant.cells if sheet.cells is None else 0
    if held and all(len(line.words) <= room for line in held):
        yield held, lines[sheet.above :]
        return
    yield [], lines
    if sheet.cells is None and len(lines) > 1 and not sheet.ruler:
        first_apart, last_apart = lines[1].apart, lines[-1].apart
        if not lines[0].label and (first_apart or not last_apart):
            yield lines[:1], lines[1:]
        if not lines[-1].label and (last_apart or not first_apart):
            yield lines[-1:], lines[:-1]


def _readings(
    variant: Variant, sheet: Sheet, held: list[Line], lines: list[Line]
) -> Iterator[_Reading]:
    width, below = variant.columns, bool(held) and held[0] is not sheet.lines[0]
    where = "" if not held else f" with the cells {'below' if below else 'above'}"
    if not lines and sheet.homes:
        yield _Reading([[]] * width, _cells(variant, sheet, held, 0), Evidence.PLACED, "no columns")
    if len(lines) == 1 and not held and _is_a_deck(lines[0]):
        deck, dealt = lines[0].words, len(DECK) - variant.dealt_cells
        dealt_out = [deck[first:dealt:width] for first in range(width)]
        left_over = [*deck[dealt:], *filter(None, _cells(variant, sheet, held, 0))]
        yield _Reading(dealt_out, [*left_over], Evidence.PLACED, "a deck")

    columns = _as_columns(lines, width, None if held else sheet.blanks_below)
    if columns:
        cells = _cells(variant, sheet, held, CARD_WIDTH if held else 0)
        yield _Reading(columns, cells, Evidence.PLACED, "columns" + where, cells_below=below)

    if any(line.bare_colon or line.kind in _COLUMN_LABELS or not line.words for line in lines):
        return
    # A last line that follows on is one of the rows, and a line that stands alone is not.
    if (below and not held[0].apart) or (not held and _has_line_apart(variant, sheet)):
        return
    ruler = "" if any(line.label for line in lines) else sheet.ruler
    if table := read_rows([line.text for line in lines], width, sheet.margin, ruler):
        # Rows may have a margin, but no other blank lines that happen to make up the columns.
        blanks = width - len(lines) if columns else 0
        made_up = blanks > _WIDEST_MARGIN or (blanks and any(line.blanks for line in lines[1:]))
        if table.evidence > Evidence.UNPLACED or not made_up:
            cells = _cells(variant, sheet, held, table.pitch)
            name = "rows across" + where
            yield _Reading(
                table.columns, cells, table.evidence, name, across=True, cells_below=below
            )


def _has_line_apart(variant: Variant, sheet: Sheet) -> bool:
    """Whether the first or last line is set apart from the others, and could be the cells."""
    if sheet.cells is not None or sheet.ruler or not sheet.lines:
        return False
    first, *rest = sheet.lines
    breaks = [line for line in rest if line.apart]
    if breaks == rest[:1] and len(first.words) <= variant.cells:
        return True
    return breaks == rest[-1:] and len(sheet.lines[-1].words) <= variant.cells


def _cells(variant: Variant, sheet: Sheet, held: list[Line], pitch: int) -> list[str | None]:
    if sheet.cells is not None:
        return read_cells(re.sub(r"^(?: *[,\t]| )", "", sheet.cells), variant.cells, pitch)
    room = _CELLS_ON_A_LINE if len(held) > 1 else variant.cells
    texts = [line.text.removeprefix(" " * sheet.margin) for line in held]
    return [card for text in texts for card in read_cells(text, room, pitch) or [None] * room]


def _is_a_deck(line: Line) -> bool:
    """Two kinds of separator would mean piles, and not the order of dealing."""
    separators = {between.strip() for between in re.findall(r"[\s,]+", line.text.strip(" \t,"))}
    return len(line.words) == len(DECK) and len(separators) == 1


def _as_columns(lines: list[Line], width: int, blanks_below: int | None) -> list[list[str]] | None:
    """A column a line. If there are too few, blank lines must make up their number in one way.

    Every blank between two columns counts then. One above or below them all may be only a margin.
    """
    if not lines or any(
        line.kind == "row" or (have_holes([line.text]) and not line.label) for line in lines
    ):
        return None
    if len(lines) == width:
        return [_column(line) for line in lines]
    columns = [_column(lines[0])]
    for line in lines[1:]:
        columns += [*[[]] * min(line.blanks, width), _column(line)]
    missing = width - len(columns)
    above, below = (0, 0) if blanks_below is None else (lines[0].blanks, blanks_below)
    match [count for count in range(missing + 1) if count <= above and missing - count <= below]:
        case [count]:
            return [*[[]] * count, *columns, *[[]] * (missing - count)]
    return None


def _column(line: Line) -> list[str]:
    column = line.words.copy()
    while column and is_gap(column[-1]):
        column.pop()
    return column


def _choose(variant: Variant, sheet: Sheet, readings: list[_Reading]) -> _Reading:
    if any(reading.evidence == Evidence.ONLY_ROWS for reading in readings):
        # A line with gaps is no column, but a last one may be the cells below the columns.
        readings = [each for each in readings if each.across or each.cells_below]
    placed = [reading for reading in readings if reading.evidence > Evidence.UNPLACED]
    if len(deals := [reading for reading in placed if _is_a_deal(variant, reading)]) == 1:
        return deals[0]
    if not placed:
        widest = max(len(line.words) for line in sheet.lines)
        raise BadBoard(
            f"{variant.title} has {variant.columns} columns, and this board has "
            f"{len(sheet.lines)}. If its lines are rows of {widest} across, they do not show "
            f"which column each card is in. {_SAY_WHICH}"
        )
    best = placed[0]
    # Many lists of columns could be rows that lost their gaps, but few could be rows of a game.
    rivals = [
        other
        for other in readings
        if other[:2] != best[:2]
        and (other in placed or _is_playable(variant, other) or not _is_playable(variant, best))
    ]
    if rivals:
        raise BadBoard(f"These lines could be {best.name}, or {rivals[0].name}. {_SAY_WHICH}")
    if sheet.cells is None:
        _check_unlabelled_cells(variant, sheet, best)
    return best


def _check_unlabelled_cells(variant: Variant, sheet: Sheet, reading: _Reading) -> None:
    cards = [read_card(word or "") or "" for word in reading.cells]
    if not sheet.homes and (aces := [card for card in cards if card.startswith("A")]):
        raise BadBoard(f"{aces[0]} could be in a cell, or home. {_SAY_WHICH}")
    all_dealt = list(map(len, reading.columns)) == _heights(variant, len(DECK))
    if variant.dealt_cells and all_dealt and reading.across:
        raise BadBoard(
            f"A deal of {variant.title} has {variant.dealt_cells} cards in cells, and these rows "
            "do not say which. Put them on a line that starts with 'Freecells:'."
        )


def _heights(variant: Variant, cards: int) -> list[int]:
    """How long each column is when so many cards have been dealt."""
    return [len(range(first, cards, variant.columns)) for first in range(variant.columns)]


def _is_a_deal(variant: Variant, reading: _Reading) -> bool:
    heights = _heights(variant, len(DECK) - variant.dealt_cells)
    held = sum(map(bool, reading.cells))
    return list(map(len, reading.columns)) == heights and held == variant.dealt_cells


def _is_playable(variant: Variant, reading: _Reading) -> bool:
    """Whether each card that lies deeper than the deal goes builds on one in the row above."""
    rows = [
        {read_card(word) or word for word in row if word} for row in zip_longest(*reading.columns)
    ]
    dealt = _heights(variant, len(DECK) - variant.dealt_cells)[0]
    return all(
        above.intersection(variant.parents.get(card, ()))
        for above, row in pairwise(rows[dealt - 1 :])
        for card in row
    )


def _unread(variant: Variant, sheet: Sheet) -> list[list[str]]:
    """Lines that have no reading, as columns, so that the fault in them is named."""
    columns = [_column(line) for line in sheet.lines]
    if len(columns) == variant.columns:
        raise BadBoard(f"These lines have gaps as rows do, but do not line up. {_SAY_WHICH}")
    return columns
