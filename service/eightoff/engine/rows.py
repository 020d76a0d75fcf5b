"""Where the cards stand in rows across, the buried cards first."""

import re
from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import dropwhile, pairwise
from operator import not_
from typing import NamedTuple

Row = list[re.Match[str]]
Places = tuple[tuple[int, ...], ...]
"""For each row, the column that each of its words is in."""

_GAP = re.compile(r"[-_.*]{1,3}|xx", re.IGNORECASE)
_WORD = re.compile(r"\S+")
_DELIMITER = re.compile(r"[,\t]")
CARD_WIDTH = len("KS ")
_FC_SOLVE_PITCH = 4
_FIELD_WIDTH = 8
_PITCHES = range(CARD_WIDTH, _FIELD_WIDTH + 1)
"""How many characters a column may be from the next."""


class Evidence(IntEnum):
    """How well some lines show themselves as rows."""

    UNPLACED = 0
    """They could be rows that have lost their gaps."""
    PLACED = 1
    """If they are rows, each card's column is known."""
    ONLY_ROWS = 2
    """They have gaps, as the lines of columns never do."""


class Table(NamedTuple):
    columns: list[list[str]]
    evidence: Evidence
    pitch: int = 0


def is_gap(word: str) -> bool:
    """Whether the word marks an empty place."""
    return bool(_GAP.fullmatch(word))


def lay_out(line: str) -> str:
    """The line in spaces alone, with a spreadsheet's fields at even widths."""
    if not _has_fields(line):
        return line.replace(",", " ").expandtabs()
    return "".join(field.strip().ljust(_FIELD_WIDTH) for field in _DELIMITER.split(line))


def have_holes(lines: list[str]) -> bool:
    """Whether some words are a card further apart than others."""
    rows = [_row(lay_out(line)) for line in lines]
    spaces = [right.start() - left.end() for row in rows for left, right in pairwise(row)]
    return bool(spaces) and max(spaces) - min(spaces) >= CARD_WIDTH


def read_cells(line: str, cells: int, pitch: int) -> list[str | None]:
    """By where they stand, if blanks are left for the empty ones, and otherwise in order."""
    text = lay_out(line)
    row = _row(text)
    padded = [step for step in _PITCHES if _are_padded([text], cells, step)]
    steps = [_FIELD_WIDTH] if _has_fields(line) else [*padded, pitch, _FC_SOLVE_PITCH, CARD_WIDTH]
    for step in [] if any(is_gap(word[0]) for word in row) else filter(None, steps):
        fits = _even_sides(row, step) and _fits_its_place(row[0].start(), step)
        if fits and row[-1].start() // step < cells:
            held = {word.start() // step: word[0] for word in row}
            return [held.get(cell) for cell in range(cells)]
    return [None if is_gap(word[0]) else word[0] for word in row]


def read_rows(lines: list[str], width: int, margin: int, ruler: str) -> Table | None:
    """The columns that these lines make as rows, or None if they cannot be rows."""
    texts = [lay_out(line) for line in lines]
    rows = [_row(text) for text in texts]
    cards = [[word[0] for word in row if not is_gap(word[0])] for row in rows]
    if not any(cards) or max(map(len, rows)) > width or not _only_shorten(cards):
        return None
    marked = sum(map(len, cards)) < sum(map(len, rows))
    short = sum(len(row) < width for row in rows)
    edge = min(row[0].start() for row in rows)
    indented = any(row[0].start() - edge >= CARD_WIDTH for row in rows)
    spaced = short and (indented or have_holes(texts))
    simple = marked or (len(rows[0]) == width and short <= 1)
    if simple and not spaced:
        ways = {tuple(tuple(range(len(row))) for row in rows): _pitch(rows[0])}
    else:
        known_pitch = _FIELD_WIDTH if any(map(_has_fields, lines)) else 0
        ways = _by_position(texts, width, margin, lay_out(ruler), known_pitch)
    match [(found, pitch) for way, pitch in ways.items() if (found := _columns(rows, way, width))]:
        case [(columns, pitch)]:
            # Room at the left alone may be only an indent.
            if not _only_shorten(dropwhile(not_, columns)) or (marked and not short):
                return Table(columns, Evidence.ONLY_ROWS, pitch)
            # Pasting often squeezes out spaces, which leaves every row starting at the left.
            if simple or ruler or not columns[0] or _are_padded(texts, width, pitch):
                return Table(columns, Evidence.PLACED, pitch)
    columns = [[row[place] for row in cards if place < len(row)] for place in range(width)]
    return Table(columns, Evidence.UNPLACED)


def _only_shorten(piles: Iterable[list[str]]) -> bool:
    return all(len(first) >= len(second) for first, second in pairwise(piles))


def _by_position(
    texts: list[str], width: int, margin: int, ruler: str, pitch: int
) -> dict[Places, int]:
    """Each way to line up, and its pitch: under a full row or the ruler, or else evenly."""
    # Some programs leave no room for the second digit of a 10.
    spellings = [list(map(_row, texts)), [_row(text.replace("10", "T")) for text in texts]]
    ways: dict[Places, int] = {}
    for rows in spellings:
        guide = next((row for row in rows[::-1] if len(row) == width), _row(ruler))
        places = tuple(_places_under(row, guide) for row in rows)
        if list(map(len, places)) == list(map(len, rows)):
            ways[places] = _pitch(guide)
    if ways:
        return ways
    pitches = [pitch] if pitch else [p for p in _PITCHES if _are_padded(texts, width, p)]
    for rows in spellings:
        for step in pitches or _PITCHES:
            ways |= dict.fromkeys(_evenly(rows, width, margin, step), step)
    return ways


def _places_under(row: Row, guide: Row) -> tuple[int, ...]:
    if len(row) == len(guide):
        return tuple(range(len(row)))
    return tuple(
        place
        for word in row
        for place, above in enumerate(guide)
        if word.start() == above.start() or word.end() == above.end()
    )


def _evenly(rows: list[Row], width: int, margin: int, pitch: int) -> Iterator[Places]:
    """The places at this pitch. Room at the left is empty columns, as far as the game has them."""
    words = [word for row in rows for word in row]
    indent = min(word.start() for word in words) - margin
    for side in _even_sides(words, pitch):
        edges = [[word.span()[side] for word in row] for row in rows]
        left = min(map(min, edges))
        spare = width - 1 - (max(map(max, edges)) - left) // pitch
        skipped = max(indent, 0) // pitch if spare else 0
        if skipped <= spare and (not spare or _fits_its_place(max(indent, 0), pitch)):
            yield tuple(tuple(skipped + (edge - left) // pitch for edge in row) for row in edges)


def _fits_its_place(start: int, pitch: int) -> bool:
    """Whether a card that starts there is set to the left, the right or the middle of a column."""
    room = pitch - len("KS")
    return start % pitch in (0, room // 2, room - 1, room)


def _even_sides(words: Row, pitch: int) -> list[int]:
    """0 if the words all start a whole number of steps apart, and 1 if they end so."""
    return [side for side in (0, 1) if len({word.span()[side] % pitch for word in words}) == 1]


def _are_padded(texts: list[str], width: int, pitch: int) -> bool:
    """Whether spaces or empty fields carry every row on to the last column."""
    lengths = [len(text) for text in texts]
    return any(text.endswith("  ") for text in texts) and all(
        (width - 1) * pitch < length <= width * pitch for length in lengths
    )


def _columns(rows: list[Row], places: Places, width: int) -> list[list[str]] | None:
    """None if a card has no card right above it."""
    columns: list[list[str]] = [[] for _ in range(width)]
    for depth, (row, under) in enumerate(zip(rows, places, strict=True)):
        for word, place in zip(row, under, strict=True):
            if not is_gap(word[0]):
                if len(columns[place]) != depth:
                    return None
                columns[place].append(word[0])
    return columns


def _pitch(row: Row) -> int:
    steps = [right.end() - left.end() for left, right in pairwise(row)]
    return max(steps, key=steps.count, default=0)


def _row(text: str) -> Row:
    return list(_WORD.finditer(text))


def _has_fields(line: str) -> bool:
    fields = _DELIMITER.split(line)
    return len(fields) > 1 and all(len(field.split()) <= 1 for field in fields)
