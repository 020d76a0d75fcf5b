"""Puzzle ratings, through the routes."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from eightoff import puzzle
from eightoff.puzzles import shipped
from eightoff.puzzles.glicko import FIRST_DEVIATION, NEW_PLAYER, Rating, rated
from tests.commands import export, load, run
from tests.ranked import KEY, ok, refusal
from tests.servers import free_port, wait_until

SAVE, DEAL, FIRST = "s186ab", 100_011, 1430


def end_try(site, who, puzzle_id=SAVE, solve=True):
    asked = {"moves": puzzle(puzzle_id).solution} if solve else {"give_up": True}
    return ok(site.call(f"/puzzles/{puzzle_id}/moves", asked, token=who.token))


def next_id(site, who, query=""):
    return ok(site.call(f"/puzzles/next{query}", token=who.token))["id"]


def career(site, who, tries=16):
    """Every other puzzle is solved. Returns the last rating."""
    for count in range(tries):
        judged = end_try(site, who, next_id(site, who), solve=count % 2 == 0)
    return judged["rating"]["after"]


def rating_of(site, puzzle_id=SAVE):
    return ok(site.call(f"/puzzles/{puzzle_id}"))["rating"]


def helped(site, who, deal):
    return ok(site.call(f"/players/me/help?deal={deal}", token=who.token))["helped"]


@pytest.mark.parametrize("solve", [True, False])
def test_the_first_ended_try_rates_both_and_no_later_one_does(site, solve):
    who, first = site.sign_up(), Rating(FIRST, FIRST_DEVIATION, NEW_PLAYER.volatility)
    playing = ok(site.call(f"/puzzles/{SAVE}/moves", {"moves": ["3g"]}, token=who.token))
    assert "rating" not in playing
    after = round(rated(NEW_PLAYER, [(first, solve)]).rating)
    assert end_try(site, who, solve=solve)["rating"] == {"before": 1500, "after": after}
    assert "rating" not in end_try(site, who, solve=not solve)
    assert site.records(who, "puzzle_rating") == (after,)
    assert rating_of(site) == round(rated(first, [(NEW_PLAYER, not solve)]).rating) != FIRST


def test_the_same_try_sent_many_times_at_once_is_rated_once(site):
    who = site.sign_up()
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda _: end_try(site, who), range(4)))
    assert sum("rating" in reply for reply in replies) == 1


def test_only_a_players_token_rates_and_a_wrong_one_is_refused(site):
    path = f"/puzzles/{SAVE}/moves"
    for token in (None, KEY):
        assert "rating" not in ok(site.call(path, {"give_up": True}, token=token))
    assert site.call(path, {"give_up": True}, token="wrong").status == 401
    assert site.call("/puzzles/next").status == 401
    assert rating_of(site) == FIRST


def test_next_is_untried_and_follows_the_players_rating(site):
    who, seen, own = site.sign_up(), set(), 1500
    for _ in range(6):
        chosen = next_id(site, who)
        assert chosen == next_id(site, who)
        assert chosen not in seen
        assert abs(rating_of(site, chosen) - own) <= 100
        seen.add(chosen)
        own = end_try(site, who, chosen)["rating"]["after"]
    assert own > 1900
    other = next_id(site, who, "?variant=freecell")
    assert shipped.variant_of(other) == "freecell"
    assert end_try(site, who, other)["rating"]["before"] == 1500


def test_next_says_when_every_puzzle_has_been_tried(site, monkeypatch):
    monkeypatch.setattr(shipped, "first_ratings", lambda variant: {SAVE: FIRST})
    end_try(site, who := site.sign_up())
    assert refusal(site.call("/puzzles/next", token=who.token)) == (404, "not_found")


def test_a_solve_after_a_hint_is_a_miss_that_leaves_the_puzzle_alone(site):
    who = site.sign_up()
    ok(site.call("/hint", {"deal": DEAL, "history": puzzle(SAVE).game.history}, token=who.token))
    wait_until(lambda: helped(site, who, DEAL))
    judged = end_try(site, who)
    assert (judged["status"], rating_of(site)) == ("solved", FIRST)
    assert judged["rating"]["after"] < 1500
    assert "had help" in judged["text"]


def deal_with_two():
    table = shipped.table("eight-off")
    return next(e.deal for e in table.values() if {*shipped.ids_of_deal(e.deal)} <= table.keys())


def test_a_try_is_help_on_its_deal_but_not_for_the_deals_other_puzzle(site):
    who, deal = site.sign_up(), deal_with_two()
    assert not helped(site, who, deal)
    for puzzle_id in shipped.ids_of_deal(deal):
        change = end_try(site, who, puzzle_id)["rating"]
        assert change["after"] > change["before"]
        assert "rating" not in end_try(site, who, puzzle_id)
        assert helped(site, who, deal)


def test_a_hint_counts_though_the_deals_other_puzzle_was_tried_before_it(site, store_settings):
    who, deal = site.sign_up(), deal_with_two()
    first, second = shipped.ids_of_deal(deal)
    end_try(site, who, first)
    ok(site.call("/hint", {"deal": deal, "history": puzzle(second).game.history}, token=who.token))
    wait_until(lambda: b'"help"' in export(store_settings))
    change = end_try(site, who, second)["rating"]
    assert change["after"] < change["before"]


def test_a_puzzle_from_a_game_is_unrated_and_is_help_on_its_deal(site):
    who = site.sign_up()
    puzzle_id = ok(site.call("/review", {"deal": 1, "history": "8e 1f 2g"}))["puzzle"]
    assert not helped(site, who, 1)
    assert "rating" not in end_try(site, who, puzzle_id)
    wait_until(lambda: helped(site, who, 1))
    assert site.records(who, "puzzle_rating") == (None,)


def test_the_board_leaves_out_provisional_ratings(site):
    settled, new = site.sign_up(), site.sign_up("Player two")
    rating = career(site, settled)
    assert career(site, new, tries=1) > rating
    assert site.standings("by=puzzles") == [(1, settled.id, rating)]
    assert site.standings("by=puzzles&variant=freecell") == []


def test_a_bot_has_a_board_of_its_own_and_moves_no_puzzle(site):
    bot = site.sign_up(kind="bot")
    end_try(site, bot)
    rating = career(site, bot)
    assert rating_of(site) == FIRST
    assert site.standings("by=puzzles") == []
    assert site.standings("by=puzzles&kind=bot") == [(1, bot.id, rating)]


def test_a_ban_takes_a_player_off_the_board_until_it_is_lifted(site):
    rating = career(site, who := site.sign_up())
    site.ban(who)
    assert site.standings("by=puzzles") == []
    assert site.call("/puzzles/next", token=who.token).status == 403
    assert "rating" not in end_try(site, who)
    site.ban(who, "DELETE")
    assert site.standings("by=puzzles") == [(1, who.id, rating)]


def test_a_solution_seen_while_banned_earns_nothing_later(site):
    site.ban(who := site.sign_up())
    assert "solution" in end_try(site, who, solve=False)
    site.ban(who, "DELETE")
    assert end_try(site, who)["rating"]["after"] < 1500


def test_erasure_takes_ratings_and_tries(site, store_settings):
    career(site, who := site.sign_up())
    assert export(store_settings).count(b'"solved"') == 16
    assert site.delete(f"/players/{who.id}", who.token).status == 204
    assert site.standings("by=puzzles") == []
    assert b'"solved"' not in export(store_settings)


def test_an_export_carries_ratings_and_tries(site, make_site, store_settings, tmp_path):
    end_try(site, who := site.sign_up())
    rating = career(site, who)
    elsewhere = replace(store_settings, scores_url=None, data_dir=tmp_path / "elsewhere")
    load(elsewhere, export(store_settings))
    assert run(elsewhere, "rebuild").exit_code == 0
    copy = make_site(elsewhere)
    assert copy.standings("by=puzzles") == [(1, who.id, rating)]
    assert rating_of(copy) == rating_of(site) != FIRST
    assert next_id(copy, who) == next_id(site, who)
    assert "rating" not in end_try(copy, who)


def test_all_but_ratings_works_while_the_database_is_down(sqlite_site, make_site, sqlite_settings):
    who, url = sqlite_site.sign_up(), f"postgresql://127.0.0.1:{free_port()}/none"
    down = make_site(replace(sqlite_settings, scores_url=url))
    assert rating_of(down) == FIRST
    assert ok(down.call("/puzzles/random"))["rating"]
    assert ok(down.call("/puzzles/daily"))["rating"]
    judged = end_try(down, who)
    assert (judged["status"], "rating" in judged) == ("solved", False)
    assert down.call("/puzzles/next", token=who.token).status == 503
