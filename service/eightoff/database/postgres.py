"""PostgreSQL, directly or through a pooler. Nothing is set that outlasts a transaction."""

import logging
import os
import re
import ssl
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import psycopg
from psycopg import IsolationLevel, sql
from psycopg.abc import PQGen
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import Connection, event, exc, text

from eightoff.database import tables
from eightoff.database.database import TIMEOUT_SECONDS, Database, lock_wait
from eightoff.database.errors import DatabaseDown
from eightoff.settings import SettingsError

T = TypeVar("T")

NAMED = "The PostgreSQL database at EIGHTOFF_SCORES_URL"

_OLDEST_VERSION = 14
_MOST_CONNECTIONS = 10
_PING_SECONDS = 0.5
_IDLE_SECONDS = 15
# Advisory locks are the whole database's, and another site may have another schema of it.
_WRITERS = f"{int.from_bytes(b'8off')}, hashtext(current_schema())"
_SEARCH_PATH = re.compile(r"(?:-c\s*|--)search[_-]path=((?:\\.|\S)+)")
_OLD_IN_PUBLIC = """SELECT count(*) = 2 AND current_schema() <> 'public' FROM pg_tables
    WHERE schemaname = 'public' AND tablename IN ('eightoff_format', 'items')"""

log = logging.getLogger(__name__)


class _Connection(psycopg.Connection[Any]):
    """statement_timeout is no help when the server itself is frozen or unreachable."""

    patience = TIMEOUT_SECONDS

    def wait(self, gen: PQGen[T], interval: float = 0.1, timeout: float | None = None) -> T:
        try:
            return super().wait(gen, interval, timeout or self.patience)
        except psycopg.OperationalError:
            self.pgconn.finish()
            raise


class Postgres(Database):
    """It connects on first use, and so can be built while PostgreSQL is down."""

    place = "PostgreSQL"

    def __init__(self, url: str) -> None:
        super().__init__(
            "postgresql+psycopg://",
            creator=self._connect,
            pool_size=_MOST_CONNECTIONS,
            max_overflow=0,
            pool_timeout=TIMEOUT_SECONDS,
            # The server, or a proxy, may have closed a connection while it was idle.
            pool_pre_ping=True,
            use_native_hstore=False,
        )
        self._options, self._search_path = _options(url)
        event.listen(self.engine, "checkin", _await_ping)

    def reading(self, seconds: float = TIMEOUT_SECONDS) -> AbstractContextManager[Connection]:
        self.breaker.check()
        return self._transaction(seconds, IsolationLevel.REPEATABLE_READ)

    def scrub(self) -> None:
        """Frees the old rows now. VACUUM FULL would clear them, but stops sign-ins to do so."""
        # Autovacuum does the same later, so a table too large to finish in time is no fault.
        with suppress(DatabaseDown), self.reading() as db:
            schema = db.exec_driver_sql("SELECT quote_ident(current_schema())").scalar()
            names = ", ".join(f"{schema}.{table.name}" for table in tables.PERSONAL)
            db.exec_driver_sql("COMMIT")
            _driver(db).autocommit = True
            try:
                db.exec_driver_sql(f"VACUUM (SKIP_LOCKED, TRUNCATE false) {names}")
            finally:
                if not db.invalidated:
                    _driver(db).autocommit = False

    def takes_writes(self) -> bool:
        with suppress(DatabaseDown), self.reading() as db:
            if db.exec_driver_sql("SHOW transaction_read_only").scalar() == "off":
                return True
            self.engine.dispose()
        return False

    def risks(self) -> list[str]:
        with self.reading() as db:
            self._check_server(db)
            if db.exec_driver_sql(_OLD_IN_PUBLIC).scalar():
                log.warning(
                    "The schema public holds scores of release 1.1, which are not served. If a "
                    "pooler dropped this site's search_path and put them there, take that option "
                    "out of EIGHTOFF_SCORES_URL."
                )
            query = """SELECT name || ' is off' FROM pg_settings
                WHERE name IN ('fsync', 'synchronous_commit') AND setting = 'off'"""
            return list(db.exec_driver_sql(query).scalars())

    def _check_server(self, db: Connection) -> None:
        info = _driver(db).info
        if (version := info.server_version // 10_000) < _OLDEST_VERSION:
            raise SettingsError(
                f"{NAMED} is version {version}, and must be {_OLDEST_VERSION} or later."
            )
        if (encoding := info.parameter_status("server_encoding")) != "UTF8":
            raise SettingsError(f"{NAMED} has the encoding {encoding}, and must have UTF8.")
        # PostgreSQL passes over a missing schema, and the site would start empty in the next.
        first = (self._search_path or "$user").split(",")[0].strip()
        is_current = text("SELECT (parse_ident(:first))[1] = current_schema()")
        if "$user" not in first and not db.scalar(is_current, {"first": first}):
            raise SettingsError(f"{NAMED} has no schema {first} that its user may use.")

    def _writing(
        self, seconds: float, alone: bool, deleting: bool
    ) -> AbstractContextManager[Connection]:
        # Each statement must see all that was committed while an earlier one waited for a lock.
        lock = f"pg_advisory_xact_lock{'' if alone else '_shared'}({_WRITERS})"
        return self._transaction(seconds, IsolationLevel.READ_COMMITTED, f"SELECT {lock}")

    @contextmanager
    def _transaction(
        self, seconds: float, isolation: IsolationLevel, first: str = ""
    ) -> Iterator[Connection]:
        settings = {
            "statement_timeout": round(1000 * seconds),
            "lock_timeout": round(1000 * lock_wait(seconds)),
            # Or a replica that froze would hold its locks for ever.
            "idle_in_transaction_session_timeout": round(1000 * max(seconds, _IDLE_SECONDS)),
            "jit": "off",
        }
        start = [f"SET LOCAL {name} = {value}" for name, value in settings.items()]
        if self._search_path:
            path = sql.quote(self._search_path).replace("%", "%%")
            start.append(f"SELECT set_config('search_path', {path}, true)")
        with self._connection() as db:
            connection = _driver(db)
            connection.isolation_level = isolation
            try:
                connection.patience = lock_wait(seconds) + _PING_SECONDS
                db.exec_driver_sql("; ".join([*start, first]))
                connection.patience = seconds + _PING_SECONDS
                yield db
            except exc.InternalError as error:
                if isinstance(error.orig, psycopg.errors.ReadOnlySqlTransaction):
                    # It has been demoted, and the other connections lead to it too.
                    db.invalidate()
                    self.engine.dispose()
                raise

    def _connect(self) -> _Connection:
        """No time-out covers looking up the host's name, so that is left to another thread."""
        made: Future[_Connection] = Future()
        options = self._options

        def connect() -> None:
            try:
                # A pooler in transaction mode would lose prepared statements.
                connection = _Connection.connect(**options, prepare_threshold=None)
                self._options = _trying_first(connection.info, options)
                made.set_result(connection)
            except Exception as error:
                made.set_exception(error)

        threading.Thread(target=connect, name="postgres-connect", daemon=True).start()
        # Each listed server has the whole connect_timeout in turn.
        servers = options.get("host", "").count(",") + 1
        try:
            return made.result(servers * float(options["connect_timeout"]) + 1)
        except TimeoutError:
            raise DatabaseDown("it is not answering") from None


def _await_ping(connection: _Connection | None, record: object) -> None:
    """What it does next is to show that it still works, or else to be replaced."""
    if connection:
        connection.patience = _PING_SECONDS


def _trying_first(server: psycopg.ConnectionInfo, options: dict[str, Any]) -> dict[str, Any]:
    """After a fail-over, no connection should wait for the old server, or go back if it wakes."""
    lists = {
        name: values
        for name in ("host", "hostaddr", "port")
        if len(values := options.get(name, "").split(",")) > 1
    }
    for index, values in enumerate(zip(*lists.values(), strict=True)):
        listed = zip(lists, values, strict=True)
        if all(value in ("", str(getattr(server, name))) for name, value in listed):
            return options | {name: ",".join(v[index:] + v[:index]) for name, v in lists.items()}
    return options


def _driver(db: Connection) -> _Connection:
    return cast(_Connection, db.connection.driver_connection)


def _options(url: str) -> tuple[dict[str, Any], str | None]:
    """What to connect with, and the search path, which a pooler would refuse or drop."""
    defaults = {
        "application_name": "eightoff",
        "connect_timeout": round(TIMEOUT_SECONDS),
        # A command waits for as long as a statement takes, but not for a machine that is gone.
        "keepalives_idle": 10,
        "keepalives_interval": 5,
        # After a fail-over, the old address may lead to a standby.
        "target_session_attrs": "read-write",
        "options": os.environ.get("PGOPTIONS", ""),
    }
    options: dict[str, Any] = defaults | conninfo_to_dict(url) | {"client_encoding": "UTF8"}
    paths = _SEARCH_PATH.findall(options["options"])
    options["options"] = _SEARCH_PATH.sub("", options["options"]).strip()
    own_roots = (
        "PGSSLROOTCERT" in os.environ or Path("~/.postgresql/root.crt").expanduser().exists()
    )
    if options.get("sslmode", os.environ.get("PGSSLMODE")) == "verify-full" and not own_roots:
        options.setdefault("sslrootcert", "system")
    if options.get("sslrootcert") == "system":
        # psycopg's own OpenSSL does not know where this system keeps them.
        options.setdefault("sslmode", "verify-full")
        options["sslrootcert"] = ssl.get_default_verify_paths().cafile or "system"
    return options, re.sub(r"\\(.)", r"\1", paths[-1]) if paths else None
