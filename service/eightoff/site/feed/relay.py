"""Carries the feed to the operator's webhook: in order, and at least once."""

import asyncio
import logging
import random

from eightoff.database.errors import DatabaseDown
from eightoff.site.feed import events
from eightoff.site.feed.webhook import NotDelivered, Webhook
from eightoff.site.site import Site

POLL_SECONDS = 0.5
LONGEST_WAIT_SECONDS = 300

log = logging.getLogger(__name__)


async def relay(site: Site, webhook: Webhook) -> None:
    """Deliver until cancelled. An event that fails is retried for ever, never skipped."""
    failures = 0
    while True:
        try:
            wait = 0 if await deliver_next(site, webhook) else POLL_SECONDS
            failures = 0
        except (NotDelivered, DatabaseDown) as error:
            failures += 1
            wait = back_off(failures, getattr(error, "retry_after", 0))
            culprit = "database" if isinstance(error, DatabaseDown) else "webhook"
            log.warning("The %s failed (%s); trying again in %.1f s.", culprit, error, wait)
        await asyncio.sleep(wait)


async def catch_up(site: Site, webhook: Webhook) -> None:
    """Deliver until the feed runs out. The first failure is raised."""
    while await deliver_next(site, webhook):
        pass


async def deliver_next(site: Site, webhook: Webhook) -> bool:
    """Whether there was an event. The cursor moves only once the receiver has accepted it."""
    with site.reading_feed() as db:
        position = events.delivered(db)
        due = events.read(db, position, 1)
    for event in due:
        await webhook.deliver(event)
        with site.writing() as db:
            events.mark_delivered(db, position + 1)
        log.info("Delivered %s %s.", event["type"], event["id"])
        return True
    return False


def back_off(failures: int, retry_after: float) -> float:
    """Seconds to wait: twice as long after each failure, or as long as the receiver asks."""
    doubled = POLL_SECONDS * 2.0 ** min(failures - 1, 20) * random.uniform(0.75, 1)
    return min(max(doubled, retry_after), LONGEST_WAIT_SECONDS)
