"""`eightoff relay`."""

import asyncio
import signal
from collections.abc import Awaitable
from contextlib import suppress

import click

from eightoff.cli.environment import settings_from_env
from eightoff.database.errors import DatabaseDown
from eightoff.server.logs import log_as_json
from eightoff.site.feed import relay as relaying
from eightoff.site.feed.webhook import NotDelivered, Webhook
from eightoff.site.site import Site


@click.command()
@click.option("--once", is_flag=True, help="Stop when the feed runs out, or at the first failure.")
def relay(once: bool) -> None:
    """Deliver the score feed to EIGHTOFF_WEBHOOK_URL, as Standard Webhooks."""
    log_as_json()
    with settings_from_env() as settings:
        webhook = Webhook(settings)
        site = Site(settings)
    try:
        if once:
            asyncio.run(relaying.catch_up(site, webhook))
        else:
            asyncio.run(_until_signalled(relaying.relay(site, webhook)))
    except (NotDelivered, DatabaseDown) as error:
        raise click.ClickException(f"An event is still to be delivered ({error}).") from None


async def _until_signalled(work: Awaitable[None]) -> None:
    """A delivery that a signal cuts short has not moved the cursor, so it is sent again."""
    task = asyncio.ensure_future(work)
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, task.cancel)
    with suppress(asyncio.CancelledError):
        await task
