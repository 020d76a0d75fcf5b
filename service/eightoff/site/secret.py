"""The secret that signs tokens and tickets."""

import fcntl
import logging
import os
import secrets

from sqlalchemy import Connection, select

from eightoff.database import tables
from eightoff.database.opening import SECRET_FILE
from eightoff.settings import Settings, SettingsError
from eightoff.site.signing import Signer

OTHER_SECRET = (
    "These scores were kept under another secret, so every token and ticket will be refused, and "
    "bans on deleted accounts will lapse. Set EIGHTOFF_SECRET to the old one, or copy the file "
    f"`{SECRET_FILE}` from the old data folder."
)

_SAFE_LENGTH = 16

log = logging.getLogger(__name__)


def known_secret(settings: Settings) -> str | None:
    """The secret, unless one would have to be generated."""
    exists = settings.secret or os.access(settings.data_dir / SECRET_FILE, os.R_OK)
    return find_secret(settings) if exists else None


def stored_marks(db: Connection) -> list[str]:
    """Of each secret that has signed this site's tokens, the latest last."""
    marks: list[str] = db.execute(select(tables.site.c.secrets)).scalar_one()
    return marks


def store_marks(db: Connection, marks: list[str]) -> None:
    db.execute(tables.site.update().values(secrets=marks))


def note_secret(db: Connection, signer: Signer) -> None:
    """Warn, once, of a new secret. Going back to an earlier one is what the warning advises."""
    marks = stored_marks(db)
    if marks and signer.mark not in marks:
        log.warning(OTHER_SECRET)
    store_marks(db, [*(mark for mark in marks if mark != signer.mark), signer.mark])


def find_secret(settings: Settings) -> str:
    """EIGHTOFF_SECRET, or else one that is generated once and kept in the data folder."""
    if settings.secret:
        if len(settings.secret) < _SAFE_LENGTH:
            log.warning("EIGHTOFF_SECRET is short enough to guess: use `openssl rand -hex 32`.")
        return settings.secret
    path = settings.data_dir / SECRET_FILE
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT, 0o600), "r+") as file:
            # Of several servers starting at once, the first writes it and the rest read it.
            fcntl.flock(file, fcntl.LOCK_EX)
            if not (secret := file.read().strip()):
                secret = secrets.token_urlsafe(32)
                print(secret, file=file, flush=True)
                os.fsync(file.fileno())
            return secret
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", "it is not text")
        raise SettingsError(
            f"Cannot keep a secret in {path} ({cause}): "
            "check EIGHTOFF_DATA_DIR, or set EIGHTOFF_SECRET."
        ) from None
