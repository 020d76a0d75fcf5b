import json
import subprocess

import pytest
from click.testing import CliRunner

from eightoff import Game
from eightoff.cli import main
from tests.programs import need
from tests.ranked import line

MOVES = line(1)
WON = f"Won in {len(MOVES)} moves.\n"


def verify(content, *options, deal="1"):
    return CliRunner().invoke(main, ["verify", deal, "-", *options], input=content)


@pytest.mark.parametrize(
    "content",
    [
        " ".join(MOVES),
        "\r\n".join(MOVES).upper().encode("utf-8-sig"),
        "\r".join(MOVES),
        "# Déjà vu\n" + "\xa0".join(MOVES) + " # done",
        ", ".join(f"“{move}”" for move in MOVES),
        ";".join(f'"{move}"' for move in MOVES),
        "\n".join(f"{number}. {move}" for number, move in enumerate(MOVES, 1)),
        "\x1b[32m" + "\t".join(MOVES) + "\x1b[0m",
        json.dumps(MOVES),
        f"```\n{' '.join(MOVES)}\n```",
        f"```json\n{json.dumps({'history': MOVES})}\n```",
        json.dumps({"verdict": "winnable", "line": MOVES}, indent=2),
    ],
    ids=lambda content: repr(content[:12]),
)
def test_moves_as_people_save_them(content):
    result = verify(content)
    assert (result.exit_code, result.output) == (0, WON)


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_what_solve_prints(options):
    assert verify(CliRunner().invoke(main, ["solve", "1", *options]).output).output == WON


def test_every_position_that_solve_takes(tmp_path):
    (board := tmp_path / "board").write_text(str(Game(2).board))
    for position in (str(board), "Daily"):
        moves = CliRunner().invoke(main, ["solve", position]).stdout
        assert verify(moves, deal=position).stdout.startswith("Won in ")


def test_a_named_file(tmp_path):
    (path := tmp_path / "my moves.txt").write_text(" ".join(MOVES))
    assert CliRunner().invoke(main, ["verify", "#1", str(path)]).output == WON


@pytest.mark.slow
@pytest.mark.parametrize("flags", ["-m -snx", "-m", "-m -sam", "-m -snx -sam -p -t"])
@pytest.mark.parametrize(("variant", "game"), [("8-off", "eight_off"), ("FreeCell", "freecell")])
def test_fc_solves_own_output(flags, variant, game):
    command = [need("fc-solve", "freecell-solver-bin"), "-g", game, "-l", "as", *flags.split()]
    board = f"{Game(1, variant).board}\n"
    output = subprocess.run(command, input=board, capture_output=True, text=True).stdout
    assert verify(output, "--variant", variant).output.startswith("Won in ")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("8e 8f", "not won after 2 moves"),
        ("8e 1e", "Move 2, '1e', is bad. Cell e already holds"),
        ("8e then 8f", "Move 2, 'then', is bad."),
        ("", "holds no moves"),
        ('{"moves": 3}', '"history" or "line"'),
        ('{"line": [', "not valid JSON"),
        ("I could not solve this game.\n", "found no solution"),
    ],
)
def test_anything_but_a_win_fails_and_says_why(content, message):
    result = verify(content)
    assert (result.exit_code, message in result.output) == (1, True), result.output


def test_json_is_what_the_service_returns(client):
    expected = client.post("/verify", json={"deal": 1, "history": "8e 1e"}).json
    assert json.loads(verify("8e 1e", "--json").output) == expected


def test_catalog_notation_makes_the_auto_moves():
    moves = "6e 6f"
    counts = [
        json.loads(verify(moves, "--json", "--notation", notation).output)["move_count"]
        for notation in ("standard", "Catalog")
    ]
    assert counts == [2, len(Game(1).replay(moves, "catalog").history)] != [2, 2]


def test_house_rules_in_every_command(tmp_path):
    def run(*arguments):
        return CliRunner().invoke(main, arguments)

    rules = ["--variant", "freecell", "--cells", "2"]
    (state := tmp_path / "state.json").write_text(run("deal", "random", "--json", *rules).stdout)
    deal = str(json.loads(state.read_text())["deal"])
    moves = run("solve", str(state)).stdout
    assert verify(moves, *rules, deal=deal).output.startswith("Won in ")
    assert "no pile 'c'" in verify("1c", deal=str(state)).output
    assert "Legal" in verify("1c", "--cells", "3", deal=str(state)).output
    assert json.loads(run("survey", "1-1", "--json", *rules[:3], "1").output)["lost"] == [1]
    assert "no daily" in run("deal", "daily", *rules).output
    assert "fills 4 cells" in run("survey", "1-9", "--cells", "3").output
