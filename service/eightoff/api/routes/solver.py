"""/hint, /solve, /analyze and /review."""

from eightoff.api.http import credentials
from eightoff.api.http.operations import NO_STORE, UNCHANGING, Area, Json, Operation, Reply
from eightoff.api.runtime import runtime
from eightoff.api.schemas import solver as schemas
from eightoff.api.schemas.game import GameReference, GameReferenceSchema
from eightoff.coach import analysis, explaining, reviewing
from eightoff.engine.game import Game
from eightoff.game_json import played_move
from eightoff.puzzles.mistakes import with_puzzle
from eightoff.solver import solving

area = Area(
    "solver",
    "Hints and perfect play. The same request always gets the same answer. With a player's token, "
    "it counts as help on the deal, and any win of it that they submit later is `assisted`.",
)

_ANYONE = ("anyone", "player")
_POINTS = 5
# What a request may search without a slot. Nearly every hint fits, so hints outlast a busy solver.
_FREE_NODES = 20_000
_FREE_HINT_NODES = 100_000
_PILES = {"source": "from", "target": "to"}
_ENDGAME = ": KS QS 9H JS\n: KH JH QH\n: TH\n:\n:\n:\n:\n:\nFoundations: C-K D-K H-8 S-T"


@area.operation(
    Operation(
        "/hint",
        {"GET": "get_hint", "POST": "hint"},
        {200: schemas.Hint},
        takes=GameReferenceSchema(),
        errors=[503],
        security=_ANYONE,
        points=_POINTS,
        example={"deal": 2026},
    )
)
def hint(asked: GameReference) -> Reply:
    """Suggest the next move, and say what it is for.

    From a winnable position, following hints always wins. In a lost one, `why_lost` says what was
    proved, and `rewind_to` how far to undo.
    """
    game = runtime().replay(asked)

    def advise() -> Json:
        reasons = dict(vars(explaining.explain(game.board)))
        found = reasons.pop("hint")
        return {**found._asdict(), "move": found.move and played_move(found.move), **reasons}

    answer = runtime().answer(["hint", _position(game)], advise, _FREE_HINT_NODES) | {
        "rewind_to": None
    }
    if answer["verdict"] == "lost":
        answer |= runtime().answer(
            ["rewind", _whole(game)],
            lambda: {"rewind_to": analysis.find_turn(game).last_winnable},
            _FREE_HINT_NODES,
        )
    return _as_help(game, answer)


@area.operation(
    Operation(
        "/solve",
        {"GET": "get_solution", "POST": "solve"},
        {200: schemas.Solution},
        takes=schemas.SolveRequestSchema(),
        errors=[503],
        security=_ANYONE,
        points=_POINTS,
        example={"deal": 2026, "goal": "shortest"},
    )
)
def solve(asked: schemas.SolveRequest) -> Reply:
    """Find a win, or the fewest moves that win.

    If the budget ends before the proof, the reply has the best line found and the `lower_bound`.
    """
    game, goal, budget = runtime().replay(asked), asked.goal, asked.max_nodes

    def search() -> Json:
        found = solving.solve(game.board, goal, budget)
        could_be_ranked = game.deal and not (game.history or game.variant.has_house_rules)
        if found.line and could_be_ranked and budget != solving.DEFAULT_NODES:
            runtime().site.note_handed_out(asked.start().replay(found.line))
        return found._asdict()

    answer = runtime().answer(["solve", _position(game), goal, budget], search, _FREE_NODES)
    return _as_help(game, answer)


@area.operation(
    Operation(
        "/analyze",
        {"GET": "get_analysis", "POST": "analyze"},
        {200: schemas.Analysis},
        takes=schemas.AnalysisRequestSchema(),
        errors=[503],
        security=_ANYONE,
        points=_POINTS,
        example={"board": _ENDGAME},
    )
)
def analyze(asked: schemas.AnalysisRequest) -> Reply:
    """Rate every legal move, and list the knots."""
    game, budget = runtime().replay(asked), asked.max_nodes

    def rate() -> Json:
        found = analysis.analyze(game.board, budget)
        moves = [{_PILES.get(k, k): v for k, v in vars(move).items()} for move in found.moves]
        return vars(found) | {"moves": moves}

    answer = runtime().answer(["analyze", _position(game), budget], rate, _FREE_NODES)
    return _as_help(game, answer)


@area.operation(
    Operation(
        "/review",
        {"POST": "review"},
        {200: schemas.Review},
        takes=schemas.AnalysisRequestSchema(),
        errors=[503],
        security=_ANYONE,
        points=_POINTS,
        example={"deal": 1, "history": ["8e", "1f", "2g", "3k"]},
    )
)
def review(asked: schemas.AnalysisRequest) -> Reply:
    """Find the moves that were wasted, and the move that lost the game."""
    game, budget = runtime().replay(asked), asked.max_nodes
    # The deal is part of the question because its par may come from the tables.
    question = ["review", _whole(game), game.variant.name, game.deal, budget]
    answer = runtime().answer(
        question, lambda: with_puzzle(game, reviewing.review(game, budget)), _FREE_NODES
    )
    return _as_help(game, answer)._replace(headers=NO_STORE)


def _as_help(game: Game, answer: Json) -> Reply:
    """No cache may answer a player in the service's place, or the help would go unnoted."""
    if credentials.note_help(game.variant.name, game.deal):
        return Reply(answer)
    return Reply(answer, headers=UNCHANGING | {"Vary": "Authorization"})


def _position(game: Game) -> object:
    return game.variant.cache_key, game.board.as_json()


def _whole(game: Game) -> object:
    return game.variant.cache_key, game.opening().as_json(), game.history
