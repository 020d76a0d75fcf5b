"""One walk through the page in Firefox."""

import pytest

from tests.programs import need
from tests.servers import wait_until
from tests.web.firefox import Firefox
from tests.web.games import SHORT_DEALS, winning_history


@pytest.mark.slow
def test_a_ranked_game_is_dragged_reloaded_won_and_reviewed(live, host, start):
    firefox = start(Firefox, need("firefox-esr", "firefox-esr"))
    deal, player = SHORT_DEALS[0], host.sign_up()
    history = winning_history(deal)
    firefox.send("Navigate", url=f"{live.url}/#token={player.token}&deal={deal}")
    firefox.wait_for("#offer", "Play ranked")
    firefox.click("#offer")
    firefox.wait_for("#badges", "Ranked")
    firefox.drag('[data-card="3H"]', '[data-pile="k"]')
    firefox.wait_for("#message", "the 3 of hearts from column 1 to cell k")
    firefox.send("Refresh")
    firefox.wait_for("#message", "as you left it")
    firefox.wait_for("#cells", "3")
    firefox.type("u" + "".join(move[:2] for move in history if "*" not in move))
    assert wait_until(lambda: host.history(player))[0]["moves"] == len(history)
    firefox.wait_for("#win", "You won")
    firefox.click("#review")
    firefox.wait_for("#study", "Moves wasted over the game: 0.")
