"""What a puzzle says to its player."""

from eightoff.coach.wording.phrases import count, number
from eightoff.puzzles.search import Kind

GIVEN_UP = "You gave up."
HELPED = "It is rated as a miss, because you had help on this deal."
UNDECIDED = "The solver cannot tell whether the game can still be won. Try another way."


def task(kind: Kind, max_moves: int) -> str:
    if kind == "save":
        return f"Send a card home within {count(max_moves, 'move')}, without losing the game."
    return f"Win the game in {count(max_moves, 'move')}."


def playing(left: int) -> str:
    if left:
        return f"You have {count(left, 'move')} left."
    return "You have no moves left, but a move home is free."


def solved(made: int, fewest: int) -> str:
    best = ", the fewest possible" if made == fewest else f". It can be done in {number(fewest)}"
    return f"Solved in {count(made, 'move')}{best}."


def lost(why: str | None) -> str:
    return f"That loses the game. {why or ''}".strip()


def out_of_moves(kind: Kind, left: int) -> str:
    if left < 1:
        goal = "a card could safely go home" if kind == "save" else "the game was won"
        return f"The moves ran out before {goal}."
    goal = "send a card home without losing the game" if kind == "save" else "win from here"
    return f"The moves would run out: it takes more than {count(left, 'move')} to {goal}."
