"""What the leaderboard refuses. Every message is written for a player to read."""


class LeaderboardError(Exception):
    pass


class BadToken(LeaderboardError):
    """A token that is forged or revoked, or whose player is gone."""


class BadTicket(LeaderboardError):
    """A ticket that cannot score."""


class BadCursor(LeaderboardError):
    """A cursor that this board did not give."""


class NotWon(LeaderboardError):
    """A legal history that stops short of the win."""


class NotFound(LeaderboardError):
    """No such player or score."""


class Conflict(LeaderboardError):
    """A request at odds with what is stored."""


class GameOpen(Conflict):
    """Another game is open."""

    def __init__(self, message: str, deal: int) -> None:
        super().__init__(message)
        self.deal = deal


class BadArchive(LeaderboardError):
    """An export that cannot be imported."""
