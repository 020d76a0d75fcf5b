"""Settings for the commands that need them."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from eightoff.settings import Settings, SettingsError


@contextmanager
def settings_from_env() -> Iterator[Settings]:
    """A bad setting, found on reading or within the block, stops the command with one line."""
    try:
        yield Settings.from_env()
    except SettingsError as error:
        raise click.ClickException(str(error)) from None
