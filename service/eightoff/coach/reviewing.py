"""A game reviewed: what each move wasted, what was better, and which move lost."""

from dataclasses import dataclass, replace
from heapq import nlargest

from eightoff.coach.analysis import ANALYSIS_NODES, Turn, find_turn, for_proof
from eightoff.coach.distances import Bounds, Distances
from eightoff.coach.plans import Plan, plan_for
from eightoff.coach.plies import Ply, plies_of, ply_on
from eightoff.coach.stretches import Span, wasteful_spans
from eightoff.coach.wording import reviews as words
from eightoff.coach.wording.losses import why_lost
from eightoff.engine.board import Board
from eightoff.engine.cards import Card
from eightoff.engine.game import Game
from eightoff.solver import catalog
from eightoff.solver.solving import Verdict, check_budget
from eightoff.solver.trapping import Trap, find_trap

MOST_PLANS = 200
"""More mistakes than anyone reads. Plans for all of a very long game's would take megabytes."""

MOST_STRETCHES = 10

_KEY_MOVES = 3


@dataclass(frozen=True, kw_only=True)
class ReviewedMove:
    move: str
    cards: list[Card]
    text: str
    verdict: Verdict
    """Of the position after the move."""
    wasted: int | None
    """How much the move lengthened the shortest win, when that is proved."""
    at_least: int | None
    """With `at_most`, bounds on the moves wasted. Both are known if the verdict is `winnable`."""
    at_most: int | None
    better: str | None
    """What to play instead of a wasteful or losing move."""
    better_text: str | None
    plan: Plan | None
    """Of the better move."""


@dataclass(frozen=True, kw_only=True)
class Stretch:
    """Moves that together wasted more than could be pinned on them one by one."""

    first: int
    last: int
    """With `first`, the indices of the moves at its ends."""
    at_least: int
    """What it wasted, counting what was pinned on its moves."""
    better: str
    better_text: str
    plan: Plan | None
    line: list[str]
    """The shorter win that proves it, from the position before `first`. It starts with `better`."""


@dataclass(frozen=True, kw_only=True)
class Summary:
    moves: int
    par: int | None
    """The fewest moves that win from the start, when that is proved."""
    wasted: int | None
    """The total while the game could be won, when that is proved."""
    unjudged: int | None
    """The part of `wasted` that is in no move's `at_least`."""
    key_moves: list[int]
    """At most three indices: the losing move, then the costliest."""
    text: str


@dataclass(frozen=True, kw_only=True)
class Review:
    verdict: Verdict
    """Of the final position."""
    losing_move: int | None
    moves: list[ReviewedMove]
    stretches: list[Stretch]
    """The costliest first."""
    summary: Summary
    trapped: list[Card] | None
    """As in an explanation, of the position just after the losing move, or of a lost opening."""
    why_lost: str | None


def review(game: Game, max_nodes: int = ANALYSIS_NODES) -> Review:
    """Judge every move of a game. `max_nodes` is for all the searches together."""
    check_budget(max_nodes)
    plies = plies_of(game)
    boards = [game.opening(), *(ply.after for ply in plies)]
    turn = find_turn(game, max_nodes // 2 or 1)
    winnable = 0 if turn.last_winnable is None else turn.last_winnable + 1
    budget, trap, cause = max_nodes - turn.nodes, Trap(None, 0), None
    if turn.first_lost == winnable:
        trap = find_trap(boards[winnable], budget // 2)
        cause = why_lost(boards[winnable], trap.cards)

    par, distances = catalog.look_up(game.variant, game.deal).par, None
    if winnable:
        budget = for_proof(game.variant, budget - trap.nodes)
        distances = Distances(plies[: winnable - 1], boards[winnable - 1], turn.line, par, budget)
    moves = _reviewed_moves(plies, turn, distances)
    to_win = distances.to_win() if distances else []
    wastes = [Bounds(move.at_least or 0, move.at_most or 0) for move in moves[: len(to_win[1:])]]
    spans = nlargest(MOST_STRETCHES, wasteful_spans(to_win, wastes), lambda span: span.at_least)
    summary = _summary(game, turn, par, to_win, wastes, spans)
    stretches = []
    if distances:
        mistakes = [index for index, move in enumerate(moves) if move.better]
        planned = {*mistakes[:MOST_PLANS], *summary.key_moves}
        plans = {
            ply: plan_for(ply.before, distances.line(ply.before), first_told=True)
            for ply in {plies[index] for index in planned}
        }
        for index in planned:
            moves[index] = replace(moves[index], plan=plans[plies[index]])
        stretches = [_stretch(span, boards[span.first], distances) for span in spans]
    return Review(
        verdict=turn.verdict(len(plies)),
        losing_move=turn.losing_move,
        moves=moves,
        stretches=stretches,
        summary=summary,
        trapped=trap.cards,
        why_lost=cause,
    )


def _reviewed_moves(
    plies: list[Ply], turn: Turn, distances: Distances | None
) -> list[ReviewedMove]:
    known: dict[tuple[Ply, Verdict], ReviewedMove] = {}
    moves = []
    for index, ply in enumerate(plies):
        verdict = turn.verdict(index + 1)
        if (ply, verdict) not in known:
            known[ply, verdict] = _reviewed(ply, verdict, distances, index == turn.losing_move)
        moves.append(known[ply, verdict])
    return moves


def _reviewed(ply: Ply, verdict: Verdict, distances: Distances | None, loses: bool) -> ReviewedMove:
    waste = distances.wasted(ply) if distances and verdict == "winnable" else None
    better = None
    if distances and (loses or (waste and waste.at_least)):
        better = ply_on(ply.before, next(distances.line(ply.before))).played
    return ReviewedMove(
        move=ply.played.move,
        cards=ply.played.cards,
        text=ply.played.text,
        verdict=verdict,
        wasted=waste.exact if waste else None,
        at_least=waste.at_least if waste else None,
        at_most=waste.at_most if waste else None,
        better=better.move if better else None,
        better_text=better.text if better else None,
        plan=None,
    )


def _stretch(span: Span, board: Board, distances: Distances) -> Stretch:
    line = list(distances.line(board))
    return Stretch(
        **span._asdict(),
        better=line[0],
        better_text=ply_on(board, line[0]).played.text,
        plan=plan_for(board, line, first_told=True),
        line=line,
    )


def _summary(
    game: Game,
    turn: Turn,
    par: int | None,
    to_win: list[Bounds],
    wastes: list[Bounds],
    spans: list[Span],
) -> Summary:
    waste = None
    if to_win:
        start = to_win[0] if par is None else Bounds(par, par)
        par, waste = start.exact, _total(wastes, start, to_win[-1])
    wasted = waste.exact if waste else None
    unjudged = wasted and wasted - sum(bounds.at_least for bounds in wastes)
    slips = [index for index, bounds in enumerate(wastes) if bounds.at_least]
    slips.sort(key=lambda index: -wastes[index].at_least)
    losing = [] if turn.losing_move is None else [turn.losing_move]
    return Summary(
        moves=len(game.history),
        par=par,
        wasted=wasted,
        unjudged=unjudged,
        key_moves=(losing + slips)[:_KEY_MOVES],
        text=words.summary(len(game.history), game.board.won, turn, waste, wastes, spans),
    )


def _total(wastes: list[Bounds], start: Bounds, end: Bounds) -> Bounds:
    """The ends may pin the total down though some moves between them are not, or the reverse."""
    return Bounds(
        max(len(wastes) + end.at_least - start.at_most, sum(waste.at_least for waste in wastes)),
        min(len(wastes) + end.at_most - start.at_least, sum(waste.at_most for waste in wastes)),
    )
