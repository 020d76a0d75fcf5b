import random

import pytest

from eightoff import VARIANTS, Game, IllegalMove, solve
from eightoff.cache import checkpoints, keys
from eightoff.cache.cache import MemoryCache, NearCache
from eightoff.cache.redis_cache import RedisCache
from tests.games import wandering


@pytest.fixture(params=["memory", "redis"])
def cache(request):
    if request.param == "memory":
        return MemoryCache()
    return RedisCache(request.getfixturevalue("redis_server").url)


def replay(cache, game, moves, notation="standard"):
    return checkpoints.replay(cache, game, moves, notation), game.board, game.history


@pytest.mark.parametrize("variant", VARIANTS)
def test_cached_and_uncached_replays_are_equal(cache, variant):
    chance = random.Random(variant)
    for deal in range(1, 6):
        line = solve(Game(deal, variant).board).line
        for _ in range(12):
            moves = line[: chance.randint(0, len(line))]
            moves = chance.choice([moves, [move.upper() for move in moves]])
            plain = Game(deal, variant).replay(moves)
            assert replay(cache, Game(deal, variant), moves)[1:] == (plain.board, plain.history)


def test_a_game_resumes_from_its_latest_checkpoint(cache):
    skipped = [replay(cache, Game(1), wandering(n))[0] for n in (31, 32, 33, 100, 100, 70, 10_000)]
    assert skipped == [0, 0, 32, 32, 96, 64, 0]
    assert replay(cache, Game(1), wandering(10_000))[0] == 9984


def test_a_bad_move_after_a_checkpoint_keeps_its_index(cache):
    for _ in range(2):
        with pytest.raises(IllegalMove) as caught:
            replay(cache, Game(1), [*wandering(70), "1h"])
        assert caught.value.index == 70
        replay(cache, Game(1), wandering(70))


def test_other_games_and_releases_never_share_a_checkpoint(cache, monkeypatch):
    moves = wandering(40)
    replay(cache, Game(1), moves)
    for game in (
        Game(2),
        Game(1, "eight-off-any"),
        Game(board=Game(1).board),
        Game(board=Game(3).board),
    ):
        assert replay(cache, game, moves)[0] == 0
    assert replay(cache, Game(1), moves, "catalog")[0] == 0
    assert replay(cache, Game(1), ["7e", *moves[1:]])[0] == 0
    monkeypatch.setattr(keys, "release", lambda: "another")
    assert replay(cache, Game(1), moves)[0] == 0


def test_an_upgrade_on_disk_does_not_change_a_running_servers_keys(make_client, monkeypatch):
    running = keys.release()
    keys.release.cache_clear()
    make_client()
    monkeypatch.setattr("eightoff.__version__", "next")
    assert keys.release() == running


def test_another_replica_resumes_in_one_round_trip(redis_server):
    first, second, redis = *(RedisCache(redis_server.url) for _ in range(2)), redis_server.client()
    replay(first, Game(1), wandering(100))
    second.state()
    assert all(0 < redis.ttl(key) <= 6 * 3600 for key in redis.scan_iter())
    redis.config_resetstat()
    assert replay(second, Game(1), wandering(101))[0] == 96
    calls = {name: stats["calls"] for name, stats in redis.info("commandstats").items()}
    assert calls == {"cmdstat_config|resetstat": 1, "cmdstat_mget": 1}


def test_a_worker_fetches_each_checkpoint_once(redis_server):
    first, second = (NearCache(RedisCache(redis_server.url)) for _ in range(2))
    replay(first, Game(1), wandering(100))
    assert [replay(second, Game(1), wandering(n))[0] for n in (70, 71, 100, 101)] == [
        64,
        64,
        96,
        96,
    ]
    assert redis_server.client().info("commandstats")["cmdstat_mget"]["calls"] == 1 + 2


@pytest.mark.parametrize("damage", ["empty", "cut", "edited", "swapped", "list"])
def test_a_damaged_entry_is_a_miss(make_client, redis_server, damage):
    client, redis = make_client(redis_url=redis_server.url), redis_server.client()
    request = {"deal": 1, "history": wandering(70)}
    expected = [client.post(path, json=request).data for path in ("/deal", "/hint")]
    entries = {key: redis.get(key) for key in redis.scan_iter()}
    assert len(entries) == 3
    others = [*entries.values()][1:] + [*entries.values()][:1]
    for (key, entry), other in zip(entries.items(), others, strict=True):
        redis.delete(key)
        edited = entry.replace(b"JD", b"QD").replace(b"winnable", b"lost")
        if damage == "list":
            redis.rpush(key, entry)
        else:
            redis.set(
                key, {"empty": b"", "cut": entry[:-9], "edited": edited, "swapped": other}[damage]
            )
    replica = make_client(redis_url=redis_server.url)
    assert [replica.post(path, json=request).data for path in ("/deal", "/hint")] == expected
    assert {key: redis.get(key) for key in entries} == entries


def test_the_memory_cache_drops_what_was_used_least_recently():
    cache = MemoryCache(max_bytes=3 * 1201)
    cache.put(dict.fromkeys("abc", b"x" * 1000))
    cache.get(["a"])
    cache.put({"d": b"x" * 1000})
    assert [bool(entry) for entry in cache.get("abcd")] == [True, False, True, True]
