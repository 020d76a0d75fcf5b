"""The area that this folder's routes share."""

from eightoff.api.http.operations import Area

area = Area(
    "players",
    "Accounts for people and bots, and their records. With a player's token, `me` stands for that "
    "player wherever an id goes.",
)
