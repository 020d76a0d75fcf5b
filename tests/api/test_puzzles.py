import pytest

from eightoff import puzzle
from eightoff.api.schemas import puzzles as schemas
from eightoff.puzzles import shipped

SAVE = "/puzzles/s186ab"
LOST = {"deal": 1, "history": "8e 1f 2g 3k"}


def test_a_puzzle_is_as_its_example_says_and_its_state_is_a_deals(client):
    shown = client.get(SAVE).json
    assert shown == schemas.EXAMPLE
    asked = {name: shown["state"][name] for name in ("variant", "deal", "history")}
    assert shown["state"] == client.post("/deal", json=asked).json
    assert client.post(f"{SAVE}/moves", json=schemas.EXAMPLE_TRY).json == schemas.EXAMPLE_JUDGEMENT


@pytest.mark.parametrize(
    ("asked", "status", "adds"),
    [
        ({}, "playing", set()),
        ({"moves": ["3g", "3k", "34", "36"]}, "solved", {"solution"}),
        ({"moves": "1G"}, "failed", {"solution", "trapped"}),
        ({"moves": "3g, gk, kg, gk"}, "failed", {"solution"}),
        ({"give_up": True}, "failed", {"solution"}),
    ],
)
def test_a_try(client, asked, status, adds):
    judged = client.post(f"{SAVE}/moves", json=asked).json
    assert judged["status"] == status
    assert judged.keys() == {"status", "state", "text", "moves_left", *adds}


def test_an_illegal_move_is_refused_as_by_move(client):
    reply = client.post(f"{SAVE}/moves", json={"moves": ["3g", "3g"]})
    assert (reply.status_code, reply.json["reason"], reply.json["index"]) == (
        (422, "cell_occupied", 1)
    )


def test_a_random_puzzle_fits_what_was_asked(client):
    query = "variant=seahaven&kind=finish&theme=fill_column&rating=1400"
    drawn = [client.get(f"/puzzles/random?{query}").json for _ in range(20)]
    assert len({shown["id"] for shown in drawn}) > 1
    for shown in drawn:
        assert (shown["state"]["variant"], shown["kind"]) == ("seahaven", "finish")
        assert "fill_column" in shown["themes"]
        assert abs(shown["rating"] - 1400) <= 150


def test_a_rating_past_all_puzzles_draws_among_the_hardest(client):
    hardest = max(shipped.first_ratings("eight-off").values())
    assert client.get("/puzzles/random?rating=4000").json["rating"] >= hardest - 100


def test_the_daily_puzzle_is_the_same_on_every_server(make_client):
    one, other = make_client(), make_client()
    today = one.get("/puzzles/daily?variant=freecell").json
    assert today == other.get(f"/puzzles/daily?variant=freecell&date={today['date']}").json
    assert today["state"]["variant"] == "freecell"
    assert one.get("/puzzles/daily?date=2999-01-01").json["errors"].keys() == {"date"}


def test_a_reviews_puzzle_opens_on_another_server(make_client):
    puzzle_id = make_client().post("/review", json=LOST).json["puzzle"]
    other = make_client()
    shown = other.get(f"/puzzles/{puzzle_id}").json
    assert (shown["id"], shown["rating"]) == (puzzle_id, None)
    assert shown["state"]["history"] == ["8e", "1f"]
    for moves, status in ((["2g"], "failed"), (puzzle(puzzle_id).solution, "solved")):
        judged = other.post(f"/puzzles/{puzzle_id}/moves", json={"moves": moves}).json
        assert judged["status"] == status


def test_a_review_without_a_mistake_has_no_puzzle(client):
    assert client.post("/review", json={"deal": 1}).json["puzzle"] is None


@pytest.mark.parametrize(
    ("puzzle_id", "status", "code"),
    [("s186a1", 404, "not_found"), ("gpdncwtrm", 422, "bad_puzzle")],
)
def test_an_id_that_is_no_puzzles_is_refused(client, puzzle_id, status, code):
    path = f"/puzzles/{puzzle_id}"
    for reply in (client.get(path), client.post(f"{path}/moves", json={})):
        assert (reply.status_code, reply.json["code"]) == (status, code)
