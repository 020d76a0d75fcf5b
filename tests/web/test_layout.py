"""Fitting the screen, touch, and accessibility."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from eightoff.engine.variants import VARIANTS
from tests.web.games import RUNS, TALLEST, winning_history
from tests.web.visitor import DESKTOP, PHONE

SIDEWAYS_PHONE = {"width": 667, "height": 375}

# The table clips what overflows it, so each card is checked too.
OUT_OF_VIEW = """() => {
  const table = document.querySelector("main").getBoundingClientRect();
  const outside = (node) => {
    const { left, right, top, bottom } = node.getBoundingClientRect();
    return left < table.left || right > table.right || top < table.top || bottom > table.bottom;
  };
  const { scrollWidth, scrollHeight } = document.documentElement;
  return [
    ...[...document.querySelectorAll(".card, .slot")].filter(outside).map((node) => node.ariaLabel),
    ...(scrollWidth > innerWidth || scrollHeight > innerHeight ? ["the page"] : []),
  ];
}"""


@pytest.mark.parametrize("screen", [DESKTOP, PHONE, SIDEWAYS_PHONE], ids=lambda s: s["width"])
def test_every_variant_and_a_tall_column_fit(visitor, screen):
    visitor.page.set_viewport_size(screen)
    visitor.open(board=TALLEST)
    assert visitor.page.evaluate(OUT_OF_VIEW) == []
    for variant in VARIANTS.values():
        visitor.page.goto(f"{visitor.service.url}/#variant={variant.name}&deal=2147483647")
        expect(visitor.message).to_contain_text(f"{variant.title}, deal")
        assert visitor.page.evaluate(OUT_OF_VIEW) == [], variant.name
        assert visitor.card("AS").bounding_box()["width"] >= 30
    home, columns = (visitor.page.locator(id).bounding_box() for id in ("#foundations", "#columns"))
    if screen is PHONE:
        assert home["y"] + home["height"] <= columns["y"]
    else:
        assert home["x"] >= columns["x"] + columns["width"]


@pytest.mark.parametrize("screen", [(375, 553), (568, 320), (320, 568)], ids=str)
def test_a_tall_column_can_be_read_on_a_small_screen(visitor, screen):
    visitor.page.set_viewport_size(dict(zip(("width", "height"), screen, strict=True)))
    visitor.open(board=TALLEST)
    assert visitor.page.evaluate(OUT_OF_VIEW) == []
    size = visitor.card("5D").locator(".index").evaluate("node => getComputedStyle(node).fontSize")
    assert float(size.removesuffix("px")) >= 13
    expect(visitor.button("Review")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("screen", [(375, 553), (320, 568), (1280, 800)], ids=str)
def test_a_long_plan_covers_no_card(visitor, screen):
    visitor.page.set_viewport_size(dict(zip(("width", "height"), screen, strict=True)))
    visitor.open(deal=29).press("Hint", "Show the plan")
    table, message = visitor.page.locator("main").bounding_box(), visitor.message.bounding_box()
    assert message["y"] >= table["y"] + table["height"]
    assert visitor.page.evaluate(OUT_OF_VIEW) == []


def test_a_finger_taps_drags_and_opens_the_menu(visit):
    visitor = visit(viewport=PHONE, has_touch=True, is_mobile=True).open(board=RUNS)
    visitor.card("JS").tap()
    visitor.shows(["53"])
    visitor.button("Menu").tap()
    expect(visitor.button("Daily")).to_be_visible()
    visitor.page.touchscreen.tap(*visitor.point(visitor.card("7S")))
    expect(visitor.button("Daily")).to_be_hidden()
    visitor.shows(["53"])
    visitor.swipe(visitor.point(visitor.card("9S")), visitor.point(visitor.card("TS")))
    expect(visitor.page.locator("#moves")).to_have_text("2")
    visitor.shows(["53", "12"])


def test_a_finger_on_a_card_that_cannot_move_scrolls_a_short_screen(visit):
    visitor = visit(viewport={"width": 300, "height": 320}, has_touch=True).open(board=RUNS)
    x, y = visitor.point(visitor.card("3S"))
    visitor.swipe((x, y), (x, y - 120))
    expect(visitor.page.locator("h1")).not_to_be_in_viewport()
    visitor.shows([])


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=lambda s: s["width"])
def test_axe_finds_nothing(visitor, host, screen):
    host.tournament()
    visitor.page.set_viewport_size(screen)
    visitor.open(deal=1, moves=",".join(winning_history(1)))

    def check(part=None):
        results = Axe().run(visitor.page, part)
        assert results.violations_count == 0, results.generate_report()

    def open_from_menu(name):
        visitor.press(*(["Menu"] if screen is PHONE else []), name)

    check()
    visitor.press("Review it")
    check()
    visitor.press("Close", "Restart").type("1", "e")
    open_from_menu("New")
    visitor.press("Hint").type("1")
    check()
    open_from_menu("Ranked play")
    visitor.page.get_by_label("Your name").fill("Player one")
    visitor.press("Sign up", "Random deal")
    open_from_menu("Ranked play")
    check()
    dialogs = "Profile", "Calendar", "Races", "Leaderboards", "Tournaments", "House rules"
    for dialog in (*dialogs, "How to play", "Resign"):
        visitor.page.keyboard.press("Escape")
        if screen is PHONE:
            visitor.button("Menu").click()
        visitor.button(dialog).click()
        check("dialog[open]")
    visitor.type("Escape")
    open_from_menu("Daily puzzle")
    check()
    assert visitor.page.evaluate(OUT_OF_VIEW) == []
