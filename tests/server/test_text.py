"""JSON bodies and text files that cannot be read as they were meant."""

import pytest
from click.testing import CliRunner

from eightoff.cli import main


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b'{"deal": 1, "d\\u0065al": 2}', "'deal' is given twice"),
        (b'{"board": {"cells": [], "cells": []}}', "'cells' is given twice"),
        (b'{"deal": NaN}', "NaN is no number"),
        (b'{"deal": 1' + b"0" * 400 + b"}", "too large"),
        (b'{"deal": 1' + b"0" * 5000 + b"}", "too large"),
        (b'{"variant": "\\ud800"}', "surrogate"),
        (b'{"\xed\xa0\x80": 1}', "surrogate"),
        (b'{"variant": "caf\xe9"}', "Save it as UTF-8"),
        (b'{"board": ' + b"[" * 300 + b"]" * 300 + b"}", "nested too deeply"),
        (b"[" * 2**21, "nested too deeply"),
    ],
    ids=lambda value: str(value[:24]),
)
def test_a_body_that_is_refused_says_why(client, body, cause):
    problem = client.post("/deal", data=body).json
    assert (problem["status"], problem["code"]) == (400, "bad_json")
    assert cause in problem["detail"]


@pytest.mark.parametrize("value", ["1e999", "-1e999", "[" * 250 + "]" * 250], ids=len)
@pytest.mark.parametrize("field", ["deal", "history", "board", "cells", "max_nodes"])
def test_json_at_the_edge_of_what_is_read_is_a_bad_field(client, field, value):
    others = "" if field in ("deal", "board") else '"deal": 1, '
    assert client.post("/solve", data=f'{{{others}"{field}": {value}}}').status_code == 422


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
@pytest.mark.parametrize("command", ["verify 1 -", "solve -", "import -"])
def test_a_file_in_another_encoding_is_to_be_saved_as_utf8(tmp_path, command, encoding):
    content, env = "# Déjà vu\n8e".encode(encoding), {"EIGHTOFF_DATA_DIR": str(tmp_path)}
    result = CliRunner().invoke(main, command.split(), input=content, env=env)
    assert result.exit_code
    assert "Save it as UTF-8" in result.stderr
