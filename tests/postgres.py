"""A real PostgreSQL on loopback, for tests and benchmarks."""

import os
import pwd
import shutil
import signal
import subprocess
import tempfile
import weakref
from contextlib import suppress
from pathlib import Path

import psycopg

from tests.programs import need
from tests.servers import Process, free_port, wait_until


def postgres_program(name):
    """Debian keeps these off the PATH, in a folder for each version."""
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = found[-1] if found else Path(need("initdb", "postgresql")).resolve()
    return initdb.with_name(name)


def _own_folder(server):
    """A folder that lasts as long as a server, and what goes before a command that is to use it.

    Neither server will run as root, and no one else can enter root's temporary folders.
    """
    folder = Path(tempfile.mkdtemp(prefix="eightoff-postgres-"))
    weakref.finalize(server, shutil.rmtree, folder, ignore_errors=True)
    if os.getuid() != 0:
        return folder, []
    user = pwd.getpwnam("nobody")
    os.chown(folder, user.pw_uid, user.pw_gid)
    return folder, ["setpriv", f"--reuid={user.pw_uid}", f"--regid={user.pw_gid}", "--clear-groups"]


class PostgresServer(Process):
    """With `standby_of`, it follows that server. `settings` are those of postgresql.conf."""

    def __init__(self, folder, standby_of=None, key_pair=None, **settings):
        port, (self.data, as_user) = free_port(), _own_folder(self)
        if standby_of:
            make = [postgres_program("pg_basebackup"), "-R", "-c", "fast", "-d", standby_of.url]
        else:
            make = [postgres_program("initdb"), "-U", "eightoff", "-A", "trust", "-E", "UTF8"]
            make.append("--locale=C")
        command = [*as_user, *make, "--no-sync", "-D", self.data]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, cwd=self.data)
        if key_pair:
            settings["ssl"] = "on"
            for file, name in zip(key_pair, ("server.crt", "server.key"), strict=True):
                copy = shutil.copy(file, self.data / name)
                os.chown(copy, self.data.stat().st_uid, -1)
        # So that it leaves nothing outside its own folder.
        defaults = {"dynamic_shared_memory_type": "mmap", "unix_socket_directories": ""}
        options = [f"--{name}={value}" for name, value in (defaults | settings).items()]
        server = [postgres_program("postgres"), "-D", self.data, "-h", "127.0.0.1", "-p", port]
        super().__init__([*as_user, *server, *options], port, folder)
        self.url = f"postgresql://eightoff@127.0.0.1:{port}/postgres"

    def sql(self, statement):
        with psycopg.connect(self.url, autocommit=True) as db:
            cursor = db.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def empty(self):
        """As if new: what was stored is gone, and so is everyone who was connected."""
        self.sql(
            """SELECT pg_terminate_backend(pid) FROM pg_stat_activity
                WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()"""
        )
        ((schemas,),) = self.sql(
            """SELECT string_agg(quote_ident(nspname), ', ') FROM pg_namespace
                WHERE nspname !~ '^(pg_|information_schema)'"""
        )
        self.sql(f"DROP SCHEMA {schemas} CASCADE; CREATE SCHEMA public")

    def ready(self):
        with suppress(psycopg.OperationalError):
            return bool(self.sql("SELECT 1"))

    def signal(self, number):
        """Each of its children leads a process group of its own."""
        super().signal(signal.SIGSTOP)
        children = {pid for pid, parent in _parents().items() if parent == self.process.pid}
        for child in children:
            with suppress(ProcessLookupError):
                os.kill(child, number)
        super().signal(number)
        if number == signal.SIGKILL:
            # A new server would refuse to start while any of them has the old one's memory.
            wait_until(lambda: not _parents().keys() & {self.process.pid, *children})

    def kill(self):
        """It stops as in a crash, but gives back the shared memory that SIGKILL would strand."""
        if self.process:
            self.signal(signal.SIGCONT)
            self.process.send_signal(signal.SIGQUIT)
            self.process.wait()
            self.process = None


class PgBouncer(Process):
    """In transaction mode, with one connection to the server for all its clients to share."""

    def __init__(self, folder, server):
        port, (own, as_user) = free_port(), _own_folder(self)
        (own / "users").write_text('"eightoff" ""')
        (own / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={server.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = trust\nauth_file = {own / 'users'}\n"
            "pool_mode = transaction\ndefault_pool_size = 1\n"
        )
        command = [*as_user, need("pgbouncer", "pgbouncer"), own / "pgbouncer.ini"]
        super().__init__(command, port, folder)
        self.url = f"postgresql://eightoff@127.0.0.1:{port}/postgres"


def _parents():
    """Of every living process."""
    table = subprocess.check_output([need("ps", "procps"), "-A", "-o", "pid=,ppid=,state="])
    rows = (line.split() for line in table.splitlines())
    return {int(pid): int(parent) for pid, parent, state in rows if not state.startswith(b"Z")}
