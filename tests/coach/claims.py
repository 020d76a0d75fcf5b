"""Reads a plan's words as a player would, and checks each thing that they say on the board.

It uses the engine alone, and none of the coach. Words that it does not know are a failure.
"""

import re
from dataclasses import astuple

from eightoff import Game
from eightoff.engine.cards import DECK, RANK, card_name
from eightoff.engine.rules import run_limit

NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
RANKS = r"(?:\d+|ace|jack|queen|king)"
CARD = r"<(\w+)>"
CARDS = r"(<\w+>(?:(?:, <\w+>)* and <\w+>)?)"
RUN = r"(<\w+>(?: and (?:<\w+>|the cards on it))?|<\w+(?:\+\w+)+>)"
FOLLOWERS = r"(all the rest|another \w+ cards|<\w+>(?: and <\w+>)?)"
GAIN = r"(frees a cell|uncovers <\w+>|clears column \d+)"


def amount(word):
    return NUMBERS.index(word) if word in NUMBERS else int(word)


def tagged(text):
    """In lower case, with `<QH>` for the Queen of hearts, `<Q>` for plain "the Queen", and
    `<QH+JH>` for "the Queen and Jack of hearts".
    """
    text = re.sub(rf"the ((?:{RANKS}, )?{RANKS} and {RANKS}) of (\w+)", tagged_run, text.lower())
    for card in DECK:
        text = text.replace(f"the {card_name(card).lower()}", f"<{card}>")
    for card in reversed(DECK[::4]):
        text = re.sub(rf"\bthe {card_name(card).split()[0].lower()}\b", f"<{card[0]}>", text)
    return text


def tagged_run(match):
    by_name = {card_name(card).lower(): card for card in DECK}
    ranks = re.findall(RANKS, match[1])
    return f"<{'+'.join(by_name[f'{rank} of {match[2]}'] for rank in ranks)}>"


def cards_in(words):
    return re.findall(CARD, words)


def under(board, card):
    return next((column[: column.index(card)] for column in board.columns if card in column), [])


def lower_under(board, card):
    return [low for low in under(board, card) if low[1] == card[1] and RANK[low] < RANK[card]]


def achieved(plan, board):
    """The goal, as the reference defines it."""
    match plan.goal:
        case "send_home":
            return board.foundations[plan.card[1]] >= RANK[plan.card]
        case "empty_column":
            return not board.columns[int(plan.column) - 1]
        case "fill_column":
            return [plan.card] in [column[:1] for column in board.columns]
        case "untie_knot":
            return not lower_under(board, plan.card)
        case "free_cell":
            return plan.card not in board.cells


class Reader:
    """One plan, beside the line that it came from. `at` counts the moves told so far."""

    def __init__(self, board, line, plan):
        game = Game(board=board)
        self.plan, self.end, self.at = plan, len(plan.moves), 0
        self.boards, self.played = [board], []
        for move in line:
            self.played += game.play(move)
            self.boards.append(game.board.copy())
            if len(self.played) > self.end + 4 and not move.endswith("h"):
                break
        self.is_long = False

    def check(self, first_told=False):
        """Returns the patterns that were met."""
        plan, played = self.plan, self.played[: self.end]
        assert plan.moves == [move.move for move in played]
        assert [astuple(step) for step in plan.steps] == [move[:5] for move in played]
        holds = [achieved(plan, board) for board in self.boards[: self.end + 1]]
        assert holds == [False] * self.end + [True]
        assert (plan.card is None) == (plan.column is not None) == (plan.goal == "empty_column")
        assert 0 < len(plan.text.split()) <= 40
        met = set(self.read(tagged(plan.nudge)))
        assert self.at == 0, "The nudge gives a move away."
        self.at = int(first_told)
        met |= set(self.read(tagged(plan.text)))
        # A plan that does not tell all its moves says how many there are.
        assert 0 < self.at < self.end if self.is_long else self.at == self.end
        return met

    def read(self, text):
        while text := re.sub(r"^(?:[., ]|(?:then|next|first|after that)\b)+", "", text):
            pattern = next((p for p in CLAIMS if re.match(p, text)), None)
            assert pattern, f"Cannot read {text!r}"
            match = re.match(pattern, text)
            assert CLAIMS[pattern](self, *match.groups()), f"{match[0]!r} in {self.plan}"
            text = text[match.end() :]
            yield pattern

    def empty_cells(self, moves):
        return self.boards[moves].cells.count(None)

    def spent(self):
        return self.empty_cells(0) - self.empty_cells(self.end)

    def aims(self, goal, about):
        return self.plan.goal == goal and about == (self.plan.card or self.plan.column)

    def moves(self, cards, place, source=None):
        """Whether the next move is this one. `cards` are all that it carries."""
        before, played = self.boards[self.at], self.played[self.at]
        self.at += 1
        if played.target.isdigit():
            column = before.columns[int(played.target) - 1]
            spare = "the" if before.columns.count([]) == 1 else "an"
            target = f"<{column[-1]}>" if column else f"{spare} empty column"
        else:
            target = "home" if played.target == "h" else "cell"
        return (
            len(cards) == len(played.cards)
            and all(map(self.names, cards, played.cards))
            and place == target
            and source in (None, "column" if played.source.isdigit() else "cell")
        )

    def names(self, name, card):
        """A rank alone can mean only the goal's card. None is a card that is not named."""
        return name in (None, card) or (name == card[0] and card == self.plan.card)

    def all_move(self, cards, place, source=None):
        return all(self.moves([card], place, source) for card in cards_in(cards))

    def carries(self, run, place):
        named = cards_in(run.replace("+", "><"))
        if "cards on it" in run:
            named += [None] * max(2, len(self.played[self.at].cards) - 1)
        return self.moves(named, place)

    def gains(self, gain):
        source = self.played[self.at - 1].source
        if not source.isdigit():
            return gain == "frees a cell"
        left = self.boards[self.at].columns[int(source) - 1]
        return gain == (f"uncovers <{left[-1]}>" if left else f"clears column {source}")

    def takes(self, moves):
        self.is_long = True
        return amount(moves) == self.end

    def homes_after(self):
        homes = []
        for played in self.played[self.end :]:
            if played.target != "h":
                break
            homes += played.cards
        return homes

    def follow(self, words):
        homes = self.homes_after()
        if words == "all the rest":
            return self.boards[self.end + len(homes)].won
        if "another" in words:
            return amount(words.split()[1]) == len(homes)
        return cards_in(words) == homes

    def digs(self, card):
        covered = any(card in column[:-1] for column in self.boards[0].columns)
        return self.aims("send_home", card) and covered

    def clears_for(self, column, card):
        heir = next(played for played in self.played[self.end :] if played.target == column)
        return self.aims("empty_column", column) and heir.cards[0] == card

    def is_knot(self, card, over):
        lower = lower_under(self.boards[0], card)
        return self.aims("untie_knot", card) and over == min(lower, key=RANK.get)


CLAIMS = {
    rf"(?:look|go) for {CARD}|get {CARD} home": lambda r, a, b: r.aims("send_home", a or b),
    "which its foundation needs next": lambda r: (
        r.boards[0].foundations[r.plan.card[1]] == RANK[r.plan.card] - 1
    ),
    rf"dig out {CARD}": Reader.digs,
    rf"clear column (\d+) for {CARD}": Reader.clears_for,
    r"(?:try to )?clear column (\d+)": lambda r, column: r.aims("empty_column", column),
    rf"find a column for {CARD}": lambda r, card: r.aims("fill_column", card),
    rf"(?:try to )?get {CARD} out of its cell": lambda r, card: r.aims("free_cell", card),
    rf"in column (\d+), {CARD} covers {CARD} of its own suit": lambda r, column, card, rank: (
        card in r.boards[0].columns[int(column) - 1] and r.is_knot(card, rank + card[1])
    ),
    rf"get {CARD} off {CARD}, which must go home before it": Reader.is_knot,
    r"that takes (\w+) moves": Reader.takes,
    rf"send {CARDS} home": lambda r, cards: r.all_move(cards, "home"),
    rf"put {CARD} in a cell": lambda r, card: r.moves([card], "cell", "column"),
    rf"put {CARDS} in cells": lambda r, cards: r.all_move(cards, "cell", "column"),
    rf"move {CARD} to another cell": lambda r, card: r.moves([card], "cell", "cell"),
    rf"move {RUN} onto (<\w+>)": Reader.carries,
    rf"move {RUN} to ((?:the|an) empty column)": Reader.carries,
    rf"that {GAIN}": Reader.gains,
    "that wins the game": lambda r: r.boards[r.end].won,
    rf"{FOLLOWERS} can then go home too": Reader.follow,
    r"that uses (\w+) cells?, but only for a moment": lambda r, cells: (
        amount(cells) == r.spent()
        and r.empty_cells(r.end + len(r.homes_after())) >= r.empty_cells(0)
    ),
    r"that uses (\w+) cells?": lambda r, cells: amount(cells) == r.spent(),
    r"that leaves only (\w+) cells? empty": lambda r, cells: amount(cells) == r.empty_cells(r.end),
    "that fills the last cell": lambda r: r.spent() == r.empty_cells(0) > 0,
    "so no run can move": lambda r: run_limit(r.boards[r.end]) == 1,
}
