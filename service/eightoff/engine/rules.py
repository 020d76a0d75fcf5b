"""Which moves are legal, and why the others are not."""

from eightoff.engine.board import Board
from eightoff.engine.cards import KING, OTHER_COLOR, RANK, RANKS, SUIT_NAMES, Card, card_name
from eightoff.engine.errors import IllegalMove, Reason
from eightoff.engine.moves import FIRST_CELL, HOME, Move, Pile, pile_title


def run_limit(board: Board, *, into_empty_column: bool = False) -> int:
    """The longest run that may move now."""
    limit = board.cells.count(None) + 1
    if board.variant.doubling:
        limit <<= board.columns.count([]) - into_empty_column
    return limit


def run_length(board: Board, column: list[Card]) -> int:
    """How many cards at the end of a column, which is not empty, are in order."""
    parents = board.variant.parents
    head = len(column) - 1
    while head and column[head - 1] in parents[column[head]]:
        head -= 1
    return len(column) - head


def check(board: Board, move: Move) -> int:
    """Return how many cards `move` carries, or raise IllegalMove with the reason."""
    source, target, length, _ = move
    if source < FIRST_CELL:
        cards = board.columns[source]
    else:
        cards = board.top_cards(source, 1) if source != HOME else []
    if not cards:
        raise _nothing_to_move(board, source)
    if length > 1 and length > run_length(board, cards):
        message = f"{pile_title(source).capitalize()} does not end in a run of {length} cards."
        raise IllegalMove("not_a_run", message)
    if target < FIRST_CELL:
        return _check_column(board, cards, board.columns[target], length)
    if length > 1:
        message = f"Cards go to {pile_title(target)} one at a time."
        raise IllegalMove("run_too_long", message, limit=1)
    card = cards[-1]
    if target == HOME:
        if board.foundations[card[1]] != RANK[card] - 1:
            wanted = RANKS[board.foundations[card[1]]] + card[1]
            message = f"The {card_name(card)} cannot go home before the {card_name(wanted)}."
            raise IllegalMove("wrong_rank", message, cards=[card, wanted])
    elif held := board.cells[target - FIRST_CELL]:
        message = f"{pile_title(target).capitalize()} already holds the {card_name(held)}."
        raise IllegalMove("cell_occupied", message, cards=[held])
    return 1


def legal_moves(board: Board) -> list[Move]:
    """One move for each distinct outcome, naming the first empty cell or column."""
    columns, cells, foundations = board.columns, board.cells, board.foundations
    parents, kings_only = board.variant.parents, board.variant.kings_only
    exposed = {column[-1]: pile for pile, column in enumerate(columns) if column}
    empty_cell = FIRST_CELL + cells.index(None) if None in cells else None
    empty_column = columns.index([]) if len(exposed) < len(columns) else None
    limit = run_limit(board)
    limit_into_empty = 0 if empty_column is None else run_limit(board, into_empty_column=True)

    moves = []
    piles = [*enumerate(columns), *[(pile, [c]) for pile, c in enumerate(cells, FIRST_CELL) if c]]
    for source, cards in piles:
        if not cards:
            continue
        head, length = cards[-1], 1
        if foundations[head[1]] == RANK[head] - 1:
            moves.append(Move(source, HOME, 1))
        while True:
            for parent in parents[head]:
                if parent in exposed:
                    moves.append(Move(source, exposed[parent], length))  # noqa: PERF401
            if (
                empty_column is not None
                and length <= limit_into_empty
                and (RANK[head] == KING or not kings_only)
                and (length < len(cards) or source >= FIRST_CELL)
            ):
                moves.append(Move(source, empty_column, length))
            if length in (limit, len(cards)) or cards[-length - 1] not in parents[head]:
                break
            length += 1
            head = cards[-length]
        if empty_cell is not None and source < FIRST_CELL:
            moves.append(Move(source, empty_cell, 1))
    return moves


def next_auto_move(board: Board) -> Move | None:
    """The first move home that can never hurt, or None."""
    foundations = board.foundations
    for pile, card in (
        *((pile, column[-1]) for pile, column in enumerate(board.columns) if column),
        *enumerate(board.cells, FIRST_CELL),
    ):
        if card and foundations[card[1]] == RANK[card] - 1 and is_safe_home(board, card):
            return Move(pile, HOME, 1, auto=True)
    return None


def is_safe_home(board: Board, card: Card) -> bool:
    """Whether no card could still need `card` to build on."""
    rank = RANK[card]
    return (
        board.variant.by_suit
        or rank <= 2
        or all(board.foundations[suit] >= rank - 1 for suit in OTHER_COLOR[card[1]])
    )


def _check_column(board: Board, cards: list[Card], target: list[Card], length: int) -> int:
    if target:
        parent = target[-1]
        if not length:
            # Only one card of a run can have the right rank.
            length = RANK[parent] - RANK[cards[-1]]
            if length != 1 and not 1 < length <= run_length(board, cards):
                length = 1
        if parent not in board.variant.parents[cards[-length]]:
            raise _does_not_build(board, cards[-length], parent)
    elif board.variant.kings_only:
        length = length or run_length(board, cards)
        if RANK[cards[-length]] != KING:
            message = f"Only a King may fill an empty column, not the {card_name(cards[-length])}."
            raise IllegalMove("king_only", message, cards=[cards[-length]])
    else:
        length = length or 1
    if length > 1 and length > (limit := run_limit(board, into_empty_column=not target)):
        message = f"That run has {length} cards, and there is room to move only {limit} at once."
        raise IllegalMove("run_too_long", message, limit)
    return length


def _does_not_build(board: Board, card: Card, parent: Card) -> IllegalMove:
    reason: Reason
    if board.variant.by_suit and card[1] != parent[1]:
        reason, why = "wrong_suit", f"it builds on {SUIT_NAMES[card[1]]} only"
    elif not board.variant.by_suit and parent[1] not in OTHER_COLOR[card[1]]:
        reason, why = "wrong_color", "colours must alternate"
    else:
        reason, why = "wrong_rank", "columns build down one rank at a time"
    message = f"The {card_name(card)} cannot go on the {card_name(parent)}: {why}."
    return IllegalMove(reason, message, cards=[card, parent])


def _nothing_to_move(board: Board, source: Pile) -> IllegalMove:
    if board.won:
        return IllegalMove("game_over", "The game is already won.")
    if source == HOME:
        return IllegalMove("from_foundation", "A card that is home stays there.")
    return IllegalMove("empty_source", f"{pile_title(source).capitalize()} is empty.")
