"""Cache keys: digests of everything that a cached value depends on, this release included."""

from functools import cache
from hashlib import blake2b
from pathlib import Path

import orjson

import eightoff


@cache
def release() -> str:
    """The version and a digest of the code, so that no two builds ever share an entry."""
    package = Path(eightoff.__file__).parent
    code = blake2b(digest_size=4)
    for source in sorted(
        path for kind in ("py", "pxd", "toml") for path in package.rglob(f"*.{kind}")
    ):
        code.update(source.read_bytes())
    return f"{eightoff.__version__}-{code.hexdigest()}"


def digest(*parts: object) -> "blake2b":
    """Hash values as JSON, in which no two different values read alike."""
    return blake2b(orjson.dumps(parts), digest_size=16)


def answer_key(question: object) -> str:
    return f"eightoff:{release()}:answer:{digest(question).hexdigest()}"


def checkpoint_key(group: str, history_digest: str) -> str:
    """Redis Cluster keeps the keys of one `group` together, so one MGET can read them."""
    return f"eightoff:{release()}:{{{group}}}:{history_digest}"
