"""/puzzles."""

from eightoff.api.http.operations import Area, Json, Operation
from eightoff.api.http.problems import Problem, status_problem
from eightoff.api.routes.game import daily_date
from eightoff.api.runtime import runtime
from eightoff.api.schemas import puzzles as schemas
from eightoff.game_json import deal_state
from eightoff.puzzles import finding, links, shipped
from eightoff.puzzles.puzzle import Puzzle

area = Area("puzzles", "Short tasks that the solver has proved. Only ratings need the database.")

_POINTS = 5
# What a request may search without a slot: as much as a hint.
_FREE_NODES = 100_000


@area.operation(
    Operation(
        "/puzzles/random",
        {"GET": "get_random_puzzle"},
        {200: schemas.Puzzle},
        takes=schemas.RandomPuzzleSchema(),
        errors=[404],
        example={"kind": "save", "rating": 1400},
        example_reply=schemas.EXAMPLE,
    )
)
def random_puzzle(asked: schemas.PuzzleChoice) -> Json:
    """Draw a shipped puzzle."""
    drawn = shipped.random_id(asked.variant.name, asked.kind, asked.theme, asked.rating)
    if drawn is None:
        raise status_problem(404, f"{asked.variant.title} has no puzzle of that kind and theme.")
    return _shown(_find(drawn))


@area.operation(
    Operation(
        "/puzzles/daily",
        {"GET": "get_daily_puzzle"},
        {200: schemas.Puzzle},
        takes=schemas.DailyPuzzleSchema(),
        example_reply=schemas.EXAMPLE,
    )
)
def daily_puzzle(asked: schemas.PuzzleChoice) -> Json:
    """Get the day's puzzle, which is the same on every server."""
    date = daily_date(asked.date)
    return _shown(_find(shipped.daily_id(asked.variant.name, date))) | {"date": date}


@area.operation(
    Operation(
        "/puzzles/<puzzle_id>",
        {"GET": "get_puzzle"},
        {200: schemas.Puzzle},
        errors=[404],
        example_reply=schemas.EXAMPLE,
    )
)
def get_puzzle(puzzle_id: str) -> Json:
    """Get a puzzle.

    The id is a shipped puzzle's, such as `s186ab`, or one from a review. One of those that is
    altered is a 422, `bad_puzzle`.
    """
    return _shown(_find(puzzle_id))


@area.operation(
    Operation(
        "/puzzles/<puzzle_id>/moves",
        {"POST": "try_puzzle"},
        {200: schemas.PuzzleJudgement},
        takes=schemas.PuzzleTrySchema(),
        errors=[404],
        points=_POINTS,
        example=schemas.EXAMPLE_TRY,
        example_reply=schemas.EXAMPLE_JUDGEMENT,
    )
)
def try_puzzle(asked: schemas.PuzzleTry, puzzle_id: str) -> Json:
    """Judge a try so far.

    Any line that meets the goal solves it. The example is of the puzzle `s186ab`.
    """
    puzzle = _find(puzzle_id)

    def judge() -> Json:
        members = dict(vars(puzzle.judge(asked.moves, give_up=asked.give_up)))
        members["state"] = deal_state(members.pop("game"))
        return {name: value for name, value in members.items() if value is not None}

    return runtime().answer(["try", puzzle.id, asked.moves, asked.give_up], judge, _FREE_NODES)


def _find(puzzle_id: str) -> Puzzle:
    def prove(claim: links.Claim) -> list[str]:
        question = ["puzzle", links.write_id(claim)]
        answer = runtime().answer(question, lambda: {"solution": claim.prove()}, _FREE_NODES)
        return list(answer["solution"])

    try:
        return finding.find(puzzle_id, prove)
    except finding.NoSuchPuzzle as error:
        raise status_problem(404, str(error)) from None
    except links.BadPuzzle as error:
        raise Problem(422, "bad_puzzle", str(error)) from None


def _shown(puzzle: Puzzle) -> Json:
    names = ("id", "kind", "rating", "themes", "fewest", "max_moves", "text")
    return {name: getattr(puzzle, name) for name in names} | {"state": deal_state(puzzle.game)}
