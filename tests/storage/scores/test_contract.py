"""One set of tests for both stores."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from eightoff.storage.scores.opening import open_store
from eightoff.storage.scores.store import MAX_VALUE, START, Change, Entry, Window

AWKWARD = ["", "'; DROP TABLE records; --", "a\r\nFLUSHALL", "{x}*?[", "名前 🂡", "0"]


@pytest.fixture
def store(store_settings):
    return open_store(store_settings)


def test_an_empty_store(store):
    assert store.read([("a", "b")]) == [None]
    assert store.read([]) == []
    assert store.folder("a") == {}
    assert store.window("a", START, 5, 5) == Window([], 0, 0, 0)
    assert (store.events(0, 10), store.feed_length(), store.state()) == ([], 0, "ok")


def test_any_text_stays_text(store):
    records = {(a, b): f"<{a}|{b}>".encode() for a in AWKWARD for b in AWKWARD}
    assert store.commit(Change(records=records))
    assert store.read([("none", ""), *records]) == [None, *records.values()]
    for folder in AWKWARD:
        assert store.folder(folder) == {name: records[folder, name] for name in AWKWARD}


def test_records_are_replaced_and_deleted(store):
    store.commit(Change(records={("f", "a"): b"1", ("f", "b"): b"2"}))
    store.commit(Change(records={("f", "a"): None, ("f", "b"): b"\x00\xff", ("f", "c"): None}))
    assert store.folder("f") == {"b": b"\x00\xff"}


@pytest.mark.parametrize("expected", [{("f", "a"): b"2"}, {("f", "a"): None}, {("f", "b"): b"1"}])
def test_an_unmet_expectation_changes_nothing(store, expected):
    store.commit(Change(records={("f", "a"): b"1"}, added=[("board", Entry(1, "a"))]))
    change = Change(
        {("f", "z"): None} | expected,
        {("f", "a"): b"new"},
        removed=[("board", Entry(1, "a"))],
        added=[("board", Entry(2, "b"))],
        events=[b"event"],
    )
    assert not store.commit(change)
    assert store.folder("f") == {"a": b"1"}
    assert store.window("board", START, 0, 9).entries == [Entry(1, "a")]
    assert store.feed_length() == 0


def test_the_feed_is_read_from_any_position(store):
    events = [b"%d" % n for n in range(12)]
    store.commit(Change(events=events[:5]))
    store.commit(Change(events=events[5:]))
    assert store.feed_length() == 12
    for after in range(14):
        assert store.events(after, 4) == events[after : after + 4]


def test_concurrent_commits_are_serial_and_the_feed_is_in_their_order(store):
    def count_up(_):
        while True:
            (seen,) = store.read([("f", "n")])
            value = b"%d" % (int(seen or 0) + 1)
            if store.commit(Change({("f", "n"): seen}, {("f", "n"): value}, events=[value])):
                return

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(count_up, range(120)))
    assert store.events(0, 1000) == [b"%d" % n for n in range(1, 121)]


@pytest.mark.parametrize("seed", range(3))
def test_windows_match_a_sorted_list(store, seed):
    rng = random.Random(seed)
    edges = [0, 1, 255, 256, 257, 65535, 65536, 2**24 - 1, 2**24, MAX_VALUE - 1, MAX_VALUE]

    def any_entry():
        value = rng.choice(edges) if rng.random() < 0.7 else rng.randrange(2 ** rng.randint(1, 32))
        return Entry(value, "".join(rng.choices("0af.", k=rng.randint(0, 3))))

    model = set()
    for _ in range(150):
        removed = [any_entry(), *rng.sample(sorted(model), min(len(model), 1))]
        added = [any_entry() for _ in range(3)]
        model = model - set(removed) | set(added)
        store.commit(
            Change(
                removed=[("board", entry) for entry in removed],
                added=[("other", any_entry()), *(("board", entry) for entry in added)],
            )
        )
        start, before, after = any_entry(), rng.randrange(5), rng.randrange(5)
        at = sum(entry < start for entry in model)
        entries = sorted(model)[max(at - before, 0) : at + after]
        first = entries[0].value if entries else -1
        below = sum(entry.value < first for entry in model)
        through = sum(entry.value <= first for entry in model)
        assert store.window("board", start, before, after) == (entries, len(model), below, through)
