"""`eightoff export` and `eightoff import`."""

import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from redis import RedisError
from sqlalchemy import Connection

from eightoff import decoding
from eightoff.cache.redis_links import redis_client
from eightoff.cli.databases import database_from_env, migrated, say
from eightoff.cli.words import count
from eightoff.database.database import PATIENT_SECONDS, Database
from eightoff.database.errors import DatabaseDown
from eightoff.database.migrations import FORMAT
from eightoff.database.older import items, redis, sql
from eightoff.database.opening import SECRET_FILE, SQLITE_FILE
from eightoff.database.sqlite import Sqlite
from eightoff.settings import REDIS_SCHEMES
from eightoff.site import secret, upgrading
from eightoff.site.archive import exporting, ndjson, schemas
from eightoff.site.archive.importing import import_items
from eightoff.site.archive.schemas import Item
from eightoff.site.errors import BadArchive
from eightoff.site.progress import Progress
from eightoff.site.signing import Signer

_REDIS_SECONDS = 15
_UNKNOWN_SECRET = (
    "These scores do not say which secret signed their players' tokens. Those will work only if it "
    f"is the one in use here: EIGHTOFF_SECRET, or else the file `{SECRET_FILE}` in the data folder."
)


@click.command()
def export() -> None:
    """Write all players, games, tournaments and the feed to standard output, as NDJSON.

    It is safe while the service runs, and changes nothing. The secret is not in it.
    """
    counts: Counter[str] = Counter()

    def counted(items: Iterator[Item]) -> Iterator[Item]:
        for kind, value in items:
            counts[kind] += 1
            yield kind, value

    with database_from_env(must_exist=True) as (database, settings):
        known = secret.known_secret(settings)
        signer = Signer(known or "")
        with _in_this_format(database, signer) as db:
            lines = ndjson.write(counted(exporting.export(db, known and signer.mark)))
            sys.stdout.buffer.writelines(lines)
        sys.stdout.buffer.flush()
    say(f"Exported from {database.place}: {_summary(counts)}.")
    if not settings.secret:
        path = settings.data_dir / SECRET_FILE
        say(f"Keep a copy of {path} too: without it, no token works after a restore.")


@click.command("import")
@click.argument("source", default="-")
def import_(source: str) -> None:
    """Merge scores into the database.

    SOURCE is an export's file, or the redis:// URL of an earlier release's score store. Without it,
    the export is read from standard input. Damaged scores are refused before anything is written,
    and importing twice changes nothing.
    """
    with database_from_env() as (database, settings):
        signer = migrated(database, settings)
        found = (
            _in_redis(source) if source.startswith(REDIS_SCHEMES) else ndjson.read(_lines(source))
        )
        try:
            added, marks = _import(database, signer, found)
        except BadArchive as error:
            raise click.ClickException(f"{error} Nothing was imported.") from None
        except OSError as error:
            message = f"The temporary folder failed ({error.strerror}): check TMPDIR."
            raise click.ClickException(message) from None
        # The export may have told of an erasure.
        with suppress(DatabaseDown):
            database.scrub()
    say(f"Imported into {database.place}: {_summary(added)}.")
    if marks[-1:] != [signer.mark]:
        say(f"Warning: {secret.OTHER_SECRET if marks else _UNKNOWN_SECRET}")


def _import(
    database: Database, signer: Signer, found: Iterator[Item]
) -> tuple[Counter[str], list[str]]:
    return import_items(partial(database.writing, PATIENT_SECONDS), signer, found, Progress(say))


@contextmanager
def _in_this_format(database: Database, signer: Signer) -> Iterator[Connection]:
    """Scores that are still to be migrated are read through a migrated copy."""
    with database.reading(PATIENT_SECONDS) as db:
        if (version := upgrading.known_format(db, database)) == FORMAT:
            yield db
            return
        if not version:
            raise click.ClickException(f"There are no scores in {database.place}.")
        with TemporaryDirectory() as folder:
            copy = Sqlite(Path(folder, SQLITE_FILE))
            upgrading.prepare(copy, signer)
            try:
                _import(copy, signer, schemas.checked(items.items(sql.folders(db, version))))
            except BadArchive as error:
                raise click.ClickException(f"Cannot export {database.place}. {error}") from None
            with copy.reading(PATIENT_SECONDS) as copied:
                yield copied


def _in_redis(url: str) -> Iterator[Item]:
    try:
        if (folders := redis.folders(redis_client(url, _REDIS_SECONDS))) is None:
            raise BadArchive("That Redis holds no scores of format 1 or 2.")
        yield from schemas.checked(items.items(folders))
    except RedisError as error:
        raise BadArchive(f"That Redis cannot be read ({error}).") from None
    except (ValueError, TypeError):
        # These errors can quote the URL's password.
        raise BadArchive("That is not a valid Redis URL, or its scores are damaged.") from None


def _lines(path: str) -> Iterator[str]:
    try:
        with click.open_file(path, "rb") as file:
            yield from decoding.as_text(file)
    except UnicodeDecodeError:
        raise BadArchive(decoding.NOT_UTF8) from None
    except OSError as error:
        raise BadArchive(f"The export cannot be read: {error.strerror}.") from None


def _summary(counts: Counter[str]) -> str:
    return ", ".join(count(counts[kind], kind) for kind in ("player", "game", "event"))
