"""The leaderboard's parts, put together."""

from eightoff.leaderboard.games import Games
from eightoff.leaderboard.pages import Pages
from eightoff.leaderboard.players import Players
from eightoff.leaderboard.scores import Scores
from eightoff.leaderboard.secret import find_secret
from eightoff.leaderboard.signing import Notary
from eightoff.settings import Settings
from eightoff.storage.scores.opening import open_store, warn_of_scores_left_behind


class Leaderboard:
    """It holds no connection until it is used. A bad setting raises SettingsError."""

    def __init__(self, settings: Settings) -> None:
        self.store = open_store(settings)
        warn_of_scores_left_behind(settings)
        self.notary = Notary(find_secret(settings))
        self.players = Players(self.store, self.notary)
        self.games = Games(self.store, self.notary)
        self.scores = Scores(self.store)
        self.pages = Pages(self.store)
