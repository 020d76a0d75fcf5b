"""`eightoff export` and `eightoff import`."""

import sys
from collections import Counter
from collections.abc import Iterator
from typing import BinaryIO

import click

from eightoff.cli.stores import migrated, say, store_from_env
from eightoff.cli.words import count
from eightoff.decoding import NOT_UTF8, as_text
from eightoff.leaderboard.archive import exporting, ndjson
from eightoff.leaderboard.archive.importing import import_items
from eightoff.leaderboard.errors import BadArchive
from eightoff.leaderboard.players import secret
from eightoff.leaderboard.players.signing import Notary
from eightoff.leaderboard.progress import Progress
from eightoff.storage.scores.opening import SECRET_FILE, place
from eightoff.storage.scores.store import ScoreStore

_UNKNOWN_SECRET = (
    "This export does not say which secret signed its players' tokens. They will work only if it "
    f"is the one in use here: EIGHTOFF_SECRET, or else the file `{SECRET_FILE}` in the data folder."
)


@click.command()
def export() -> None:
    """Write all players, games, tournaments and the feed to standard output, as NDJSON.

    It is safe while the service runs, and changes nothing. The secret is not in it.
    """
    counts: Counter[str] = Counter()

    def counted(items: Iterator[ndjson.Item]) -> Iterator[ndjson.Item]:
        for kind, value in items:
            counts[kind] += 1
            yield kind, value

    with store_from_env(must_exist=True) as (store, settings):
        known = secret.known_secret(settings)
        items = exporting.export(store, known and Notary(known).mark)
        sys.stdout.buffer.writelines(ndjson.write(counted(items)))
        sys.stdout.buffer.flush()
    say(f"Exported from {place(settings)}: {_summary(counts)}.")
    if not settings.secret:
        path = settings.data_dir / SECRET_FILE
        say(f"Keep a copy of {path} too: without it, no token works after a restore.")


@click.command("import")
@click.argument("file", type=click.File("rb"), default="-")
def import_(file: BinaryIO) -> None:
    """Merge an export, from FILE or standard input, into the score store.

    A damaged export is refused before anything is written, and importing twice changes nothing.
    """
    progress = Progress(say)

    def report(stage: str, lines: int) -> None:
        progress(f"{stage} {count(lines, 'line')}...")

    with store_from_env() as (store, settings):
        notary, items = migrated(store, settings), ndjson.read(_lines(file))
        try:
            _, header = next(items)
            added = import_items(store, notary, items, header["version"], report)
        except BadArchive as error:
            raise click.ClickException(f"{error} Nothing was imported.") from None
        say(f"Imported into {place(settings)}: {_summary(added)}.")
        _check_secret(store, notary, header.get("secret"))


def _check_secret(store: ScoreStore, notary: Notary, mark: object) -> None:
    if not (isinstance(mark, str) and mark.isascii() and mark.isalnum()):
        say(f"Warning: {_UNKNOWN_SECRET}")
        return
    if mark != notary.mark:
        say(f"Warning: {secret.OTHER_SECRET}")
    if not secret.stored_marks(store):
        secret.store_marks(store, [mark])


def _lines(file: BinaryIO) -> Iterator[str]:
    try:
        yield from as_text(file)
    except UnicodeDecodeError:
        raise BadArchive(NOT_UTF8) from None


def _summary(counts: Counter[str]) -> str:
    return ", ".join(count(counts[kind], kind) for kind in ("player", "game", "event"))
