"""/puzzles."""

from contextlib import suppress

from eightoff.api.http import credentials
from eightoff.api.http.operations import Area, Json, Operation
from eightoff.api.http.problems import Problem, status_problem
from eightoff.api.routes.game import daily_date
from eightoff.api.runtime import runtime
from eightoff.api.schemas import puzzles as schemas
from eightoff.database.errors import DatabaseDown
from eightoff.game_json import deal_state
from eightoff.puzzles import finding, links, shipped, wording
from eightoff.puzzles.puzzle import Puzzle
from eightoff.site import ratings
from eightoff.site.player_rows import unless_banned

area = Area("puzzles", "Short tasks that the solver has proved. Only ratings need the database.")

_POINTS = 5
# What a request may search without a slot: as much as a hint.
_FREE_NODES = 100_000
_TRY_BYTES = 200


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
        "/puzzles/next",
        {"GET": "get_next_puzzle"},
        {200: schemas.Puzzle},
        takes=schemas.NextPuzzleSchema(),
        errors=[401, 403, 404],
        security=["player"],
        example_reply=schemas.EXAMPLE,
    )
)
def next_puzzle(asked: schemas.PuzzleChoice) -> Json:
    """Get a puzzle near the player's rating that they have not tried."""
    with runtime().site.reading() as db:
        player = unless_banned(credentials.signed_in(db))
        chosen = ratings.next_puzzle(db, player.id, asked.variant.name)
    if chosen is None:
        raise status_problem(404, f"You have tried every puzzle of {asked.variant.title}.")
    return _shown(_find(chosen))


@area.operation(
    Operation(
        "/puzzles/<puzzle_id>",
        {"GET": "get_puzzle"},
        {200: schemas.Puzzle},
        errors=[404],
        security=["anyone", "player"],
        example_reply=schemas.EXAMPLE,
    )
)
def get_puzzle(puzzle_id: str) -> Json:
    """Get a puzzle.

    The id is a shipped puzzle's, such as `s186ab`, or one from a review. With a token, one from a
    review is noted as help on its deal. One that has been altered is a 422, `bad_puzzle`.
    """
    return _shown(_find(puzzle_id))


@area.operation(
    Operation(
        "/puzzles/<puzzle_id>/moves",
        {"POST": "try_puzzle"},
        {200: schemas.PuzzleJudgement},
        takes=schemas.PuzzleTrySchema(),
        errors=[401, 404],
        security=["anyone", "player"],
        points=_POINTS,
        example=schemas.EXAMPLE_TRY,
        example_reply=schemas.EXAMPLE_JUDGEMENT,
    )
)
def try_puzzle(asked: schemas.PuzzleTry, puzzle_id: str) -> Json:
    """Judge a try so far.

    Any line that meets the goal solves it. With a token, the first ended try of a shipped puzzle is
    rated, unless the database is down. The example is of the puzzle `s186ab`.
    """
    puzzle = _find(puzzle_id)

    def judge() -> Json:
        members = dict(vars(puzzle.judge(asked.moves, give_up=asked.give_up)))
        members["state"] = deal_state(members.pop("game"))
        return {name: value for name, value in members.items() if value is not None}

    judged = runtime().answer(["try", puzzle.id, asked.moves, asked.give_up], judge, _FREE_NODES)
    by_player = credentials.bearer() is not None and not credentials.is_operator()
    if by_player and puzzle.rating is not None and judged["status"] != "playing":
        return _rated(puzzle, judged)
    return judged


def _rated(puzzle: Puzzle, judged: Json) -> Json:
    game, solved = puzzle.game, judged["status"] == "solved"
    runtime().store_bytes(_TRY_BYTES)
    try:
        with runtime().site.writing() as db:
            player = credentials.signed_in(db, lock=True)
            change = ratings.end_try(db, player, game.variant.name, puzzle.id, solved)
    except DatabaseDown:
        # A solve can be sent again for its rating. A miss has been shown the solution.
        if not solved:
            credentials.note_help(game.variant.name, game.deal)
        return judged
    if change is None:
        return judged
    text = f"{judged['text']} {wording.HELPED}" if solved and change.helped else judged["text"]
    return judged | {"text": text, "rating": {"before": change.before, "after": change.after}}


def _find(puzzle_id: str) -> Puzzle:
    def prove(claim: links.Claim) -> list[str]:
        # Even a refusal says something about the position.
        credentials.note_help(claim.game.variant.name, claim.game.deal)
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
    game, names = puzzle.game, ("id", "kind", "rating", "themes", "fewest", "max_moves", "text")
    shown = {name: getattr(puzzle, name) for name in names} | {"state": deal_state(game)}
    if puzzle.rating is not None:
        with suppress(DatabaseDown), runtime().site.reading() as db:
            shown["rating"] = round(ratings.of_puzzle(db, game.variant.name, puzzle.id).rating)
    return shown
