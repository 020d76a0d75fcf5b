"""Signing up, in and out, on one device and several, and inside a host's page."""

from playwright.sync_api import expect

from tests.ranked import KEY, Site, ok
from tests.servers import Service
from tests.web.players import come_back, expect_ranked, start_ranked


def sign_up(visitor, name="Player one"):
    visitor.open(deal=1).press("Ranked play").page.get_by_label("Your name").fill(name)
    return visitor.press("Sign up").page.locator("#account .note")


def sign_in_link(visitor):
    link = visitor.press("Ranked play", "Use another device").page.locator("#sign-in-link")
    visitor.press("Close")
    return link.input_value()


def embed(visitor, site, src):
    """The page in a frame of `site`, in another tab of the visitor's browser."""
    page = visitor.page.context.new_page()
    page.goto(f"{site.url}/health")
    page.set_content(f'<iframe src="{src}" width=1100 height=700>')
    return page.frame_locator("iframe")


def test_taking_a_name_offers_the_link_that_signs_another_device_in(visitor, visit):
    expect(sign_up(visitor, "Guest")).to_contain_text("keep your sign-in link")
    expect(visitor.page.locator("#sign-in-link")).to_be_visible()
    phone = visit().follow(sign_in_link(visitor.press("Close").type_moves(["8e"])))
    phone.shows(["8e"])
    assert "token" not in phone.page.url
    expect(phone.press("Ranked play").page.get_by_label("Your name")).to_have_value("Guest")


def test_two_players_in_one_browser_each_have_their_own_help_and_friends(visitor, host):
    first, second, friend = (host.sign_up(name) for name in ("First", "Second", "Friend"))
    host.call(f"/players/me/following/{friend.id}", method="PUT", token=first.token)
    visitor.open(token=first.token, deal=8).press("Hint")
    expect(visitor.badges).to_contain_text("With help")
    visitor.page.goto(f"{visitor.service.url}/#token={second.token}&deal=8")
    expect(visitor.press("Change player").badges).not_to_contain_text("help")
    visitor.press("Leaderboards").page.get_by_label("Players").select_option("friends")
    expect(visitor.page.locator("#leaderboards .note")).to_contain_text("You follow no one yet.")


def test_an_account_that_is_erased_elsewhere_is_signed_out(visitor, host):
    visitor.expected_failures = {"401"}
    player = start_ranked(visitor, host, 1)
    host.delete("/players/me", token=player.token)
    expect_ranked(come_back(visitor), "Signed out")
    expect(visitor.message).to_contain_text("You are signed out.")


def test_help_that_the_server_knows_of_follows_the_player_but_a_strangers_does_not(visitor, host):
    player = host.sign_up()
    ok(host.submit(player, ok(host.open(player, 2)), assisted=True))
    expect(visitor.open(token=player.token, deal=2).badges).to_contain_text("With help")
    expect(visitor.open(deal=3, helped="eight-off 3").badges).not_to_contain_text("help")


def test_a_token_leaves_the_address_at_once_and_outlasts_an_outage_and_a_reload(visitor, host):
    page, player = visitor.page, host.sign_up()
    visitor.expected_failures = {"502"}
    release = visitor.hold("variants")
    page.route("**/players/me", lambda route: route.fulfill(status=502))
    page.goto(f"{visitor.service.url}/#token={player.token}&deal=daily")
    assert "token" not in visitor.address
    release()
    expect(visitor.message).to_contain_text("You are not signed in yet.")
    expect(page.locator(".card")).to_have_count(52)
    page.goto("about:blank")
    page.unroute("**/players/me")
    page.go_back()
    expect_ranked(visitor)
    expect(visitor.badges).to_contain_text("Daily")
    visitor.press("Ranked play").answer("Sign out", "Sign me out")
    expect_ranked(visitor.reload(), "Signed out")


def test_a_token_is_tried_again_while_the_page_is_played(visitor, host):
    visitor.expected_failures = {"502"}
    visitor.page.route("**/players/me", lambda route: route.fulfill(status=502), times=1)
    expect(visitor.open(token=host.sign_up().token).message).to_contain_text("is not ranked.")


def test_signing_out_and_in_again_by_code_keeps_the_open_game(visitor, host):
    visitor.expected_failures = {"401"}
    player = start_ranked(visitor, host, 1)
    visitor.type("8", "e").press("Ranked play").answer("Sign out", "Sign me out")
    expect_ranked(visitor, "Signed out")
    for code, note in (("wrong", "neither a player's token"), (f" {player.token} ", "signed in")):
        visitor.page.get_by_label("sign-in link or code").fill(code)
        expect(visitor.press("Sign in").page.locator("#account .note")).to_contain_text(note)
    expect_ranked(visitor)
    visitor.shows(["8e"])


def test_a_link_does_not_replace_a_player_unasked(visitor, host):
    visitor.expected_failures = {"401"}
    visitor.open(token=host.sign_up("First").token)
    expect(visitor.open(token="forged").message).to_contain_text("You were not signed in.")
    visitor.page.goto(f"{visitor.service.url}/#token={host.sign_up('Second').token}")
    visitor.press("Stay as I am", "Ranked play")
    expect(visitor.page.get_by_label("Your name")).to_have_value("First")


def test_erasing_an_account(visitor, host):
    player = start_ranked(visitor, host, 1)
    visitor.press("Ranked play").answer("Erase account", "Erase it")
    expect(visitor.page.locator("#account .note")).to_have_text("Your account is erased.")
    assert host.call(f"/players/{player.id}").status == 404
    assert player.id not in visitor.page.evaluate("JSON.stringify(localStorage)")


def test_only_the_services_own_word_discards_a_token(visitor, host):
    visitor.expected_failures = {"401", "404"}
    player = host.sign_up()
    visitor.open(token=player.token)
    note = visitor.page.locator("#account .note")
    for status in (404, 401):
        visitor.page.route(
            "**/players/me", lambda route, _, status=status: route.fulfill(status=status), times=1
        )
        visitor.press("Ranked play")
        expect(note).to_contain_text(f"error {status}")
        expect(visitor.button("Sign out")).to_be_visible()
        visitor.press("Close")
    host.call(f"/players/{player.id}/token", {}, token=player.token)
    visitor.press("Ranked play")
    expect(note).to_contain_text("This token has been revoked")
    expect(visitor.button("Sign up")).to_be_visible()


def test_a_bad_name_is_refused_without_its_fields_name(visitor, host):
    visitor.expected_failures = {"422"}
    [reason] = host.call("/players", {"name": "x" * 200}).json["errors"]["name"]
    expect(sign_up(visitor, "x" * 200)).to_have_text(reason)


def test_a_host_with_closed_sign_up_embeds_the_page_and_hands_it_a_token(visit, start, live):
    settings = {"EIGHTOFF_FRAME_ANCESTORS": live.url, "EIGHTOFF_API_KEYS": KEY}
    service = start(Service, "--workers", 1, EIGHTOFF_SIGNUP="closed", **settings)
    visitor = visit(service)
    visitor.expected_failures = {"403"}
    expect(sign_up(visitor)).to_contain_text("Sign-up is closed here")

    player = Site(service.call).sign_up("Member", KEY, external_id="42", managed=True)
    frame = embed(visitor, live, f"{service.url}/#token={player.token}&deal=daily")
    expect(frame.locator("#badges .ranked")).to_be_visible()
    frame.get_by_role("button", name="Ranked play").click()
    expect(frame.get_by_label("Your name")).to_have_value("Member")
    expect(frame.get_by_role("button", name="Erase account")).to_be_hidden()
    assert ok(service.call("/players/me/games", token=player.token))["games"][0]["date"]


def test_a_host_replaces_its_own_players_unasked_but_no_other(visit, start, live):
    service = start(Service, "--workers", 1, EIGHTOFF_FRAME_ANCESTORS=live.url)
    visitor = visit(service)
    expect(sign_up(visitor, "Walk-in")).to_contain_text("Your name is saved.")
    for name in ("First", "Second"):
        frame = embed(
            visitor, live, f"{service.url}/#token={Site(service.call).sign_up(name).token}"
        )
        if name == "First":
            expect(frame.locator("#question")).to_contain_text("You are “Walk-in” now")
            frame.get_by_role("button", name="Change player").click()
        expect(frame.locator("#table")).to_have_attribute("aria-busy", "false")
        frame.get_by_role("button", name="Ranked play").click()
        expect(frame.get_by_label("Your name")).to_have_value(name)


def test_a_frame_whose_token_is_refused_ranks_nothing_for_the_browsers_player(visit, start, live):
    service = start(Service, "--workers", 1, EIGHTOFF_FRAME_ANCESTORS=live.url)
    visitor, site = visit(service), Site(service.call)
    before = site.sign_up("Before")
    visitor.open(token=before.token)
    frame = embed(visitor, live, f"{service.url}/#token=forged&deal=daily")
    expect(frame.locator("#message")).to_contain_text("token")
    expect(frame.locator("#message")).to_contain_text("You are signed out")
    expect(frame.locator("#badges")).to_contain_text("UnrankedDaily")
    assert site.history(before, before.token) == []
    # That may be their only token, so it is kept for their own tab.
    expect_ranked(visitor.reload().press("New"))
