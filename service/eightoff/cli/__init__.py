"""The `eightoff` command."""

import importlib
from typing import Any

import click

from eightoff.engine.errors import GameError

# Each command's module is imported when it runs, so that `survey` does not wait for Flask to load.
_COMMANDS = {
    "serve": "serve",
    "deal": "deal",
    "solve": "solve",
    "survey": "survey",
    "tables": "tables",
    "verify": "verify",
    "review": "review",
    "puzzles": "puzzles",
    "arena": "arena",
    "export": "archive",
    "import": "archive",
    "migrate": "upkeep",
    "rebuild": "upkeep",
    "relay": "relay",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = importlib.import_module(f"{__name__}.{_COMMANDS[cmd_name]}")
        commands = (value for value in vars(module).values() if isinstance(value, click.Command))
        return next(command for command in commands if command.name == cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except GameError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="eightoff")
def main() -> None:
    """Eight Off and its kin: the service, and the same jobs without a server."""
