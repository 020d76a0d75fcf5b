"""The file that `eightoff survey --out` writes, and carries on from."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedRandom
from pathlib import Path

import click
import orjson

from eightoff.solver.surveying import Survey, Tally

_LONGEST_ROW = 100_000
_ROWS_A_TALLY = 5000


@contextmanager
def opened(path: Path) -> Iterator[BufferedRandom]:
    """The file, made if it is not there, and locked against a second survey."""
    try:
        if str(path) == "-" or (path.exists() and not path.is_file()):
            raise click.ClickException(f"{path} is not an ordinary file.")
        with path.open("a+b") as file:
            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            yield file
    except BlockingIOError:
        raise click.ClickException(f"Another survey is writing {path}.") from None
    except OSError as error:
        raise click.ClickException(f"{path}: {error.strerror}") from None


def read_back(file: BufferedRandom, survey: Survey, deals: range) -> Iterator[Tally]:
    """Tally the rows that are there, and drop a last one that was cut off."""
    file.seek(0)
    tally, survey_id = Tally(), survey.id
    for deal, text in enumerate(iter(lambda: file.readline(_LONGEST_ROW), b""), deals.start):
        start = b'{"deal":%d,"verdict":' % deal
        cut_off = not text.endswith(b"\n") and len(text) < _LONGEST_ROW
        ours = survey_id.encode() in text or not text.endswith(b"}")
        if cut_off and ours and deal in deals and start.startswith(text[: len(start)]):
            file.truncate(file.seek(-len(text), os.SEEK_END))
            break
        try:
            row = orjson.loads(text)
            if row["survey"] != survey_id:
                raise _refusal(file, "has other rules, another goal or budget, or another release")
            if row["deal"] != deal or deal not in deals:
                place = deal - deals.start + 1
                raise _refusal(
                    file, f"has deal {row['deal']} on line {place:,}, which does not fit"
                )
            if row["verdict"] == "winnable":
                tally.winnable += 1
                tally.moves += row["moves"]
                tally.shortest += row["shortest"]
            else:
                {"lost": tally.lost, "unknown": tally.unknown}[row["verdict"]].append(deal)
        except (ValueError, LookupError, TypeError):
            raise _refusal(
                file, f"has no survey's row on line {deal - deals.start + 1:,}"
            ) from None
        tally.deals += 1
        if tally.deals == _ROWS_A_TALLY:
            yield tally
            tally = Tally()
    yield tally


def _refusal(file: BufferedRandom, reason: str) -> click.ClickException:
    return click.ClickException(
        f"{file.name} is not from this survey: it {reason}. It is left as it was."
    )
