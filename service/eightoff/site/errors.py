"""What the site refuses. Every message is written for a player to read."""

from eightoff.site.model import RankedGame


class SiteError(Exception):
    pass


class BadToken(SiteError):
    """A token that is forged or revoked, or whose player is gone."""


class BadTicket(SiteError):
    """A ticket that cannot score."""


class Forbidden(SiteError):
    """Something that this player may not do."""


class BadField(SiteError):
    """A value that does not fit what is stored, such as a cursor or a round."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


class NotWon(SiteError):
    """A legal history that stops short of the win."""


class NotFound(SiteError):
    """No such player, score or tournament. `field` is the one that named it, if any did."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class Conflict(SiteError):
    """A request at odds with what is stored."""


class GameConflict(Conflict):
    """The player's stored game is in the way, and they may want to carry on with it."""

    def __init__(self, message: str, game: RankedGame) -> None:
        super().__init__(message)
        self.game = game


class BadArchive(SiteError):
    """An export that cannot be imported."""
