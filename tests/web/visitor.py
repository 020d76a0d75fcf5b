"""Someone at the page, who plays it only through what it shows."""

import re
from urllib.parse import parse_qs, urlencode, urlsplit

from playwright.sync_api import expect

from eightoff.engine.game import Game

DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 375, "height": 667}

# The part of a card that shows however tall its column is.
_INDEX = {"x": 15, "y": 6}
_FAILED_LOAD = re.compile(r"Failed to load resource: .*?(\d{3}|net::\w+)")

# Playwright's own waits poll up to a second apart, which adds up over hundreds of moves.
_UNTIL_IDLE = """() => new Promise((resolve, reject) => {
  const table = document.getElementById("table");
  const check = () => table.ariaBusy === "false" && resolve();
  new MutationObserver(check).observe(table, { attributeFilter: ["aria-busy"] });
  setTimeout(() => reject(new Error("The table stayed busy.")), 30_000);
  check();
})"""

_READ_BOARD = """() => {
  const cards = (pile) => [...pile.querySelectorAll(".card")].map((card) => card.dataset.card);
  const piles = (id) => [...document.getElementById(id).children];
  return {
    columns: piles("columns").map(cards),
    cells: piles("cells").map((pile) => cards(pile)[0] ?? null),
    foundations: Object.fromEntries(
      piles("foundations").map((pile) => [pile.dataset.suit, cards(pile).length]),
    ),
  };
}"""

_BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, {
    get() { throw new DOMException("Blocked", "SecurityError"); },
  });
}"""


class Visitor:
    """`faults` gathers console errors, which include CSP violations, and calls to other hosts."""

    def __init__(self, context, service):
        self.service, self.faults = service, []
        self.expected_failures = set()
        """Chromium logs each refused request as an error, so a test names those that it causes."""
        self.page = context.new_page()
        self.page.on("console", self._hear)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("request", self._watch)
        self.message = self.page.locator("#message")
        self.badges = self.page.locator("#badges")
        self.question = self.page.locator("#question")

    def open(self, **address):
        self.page.goto(f"{self.service.url}/#{urlencode(address)}")
        return self.settle()

    def follow(self, url):
        """Open a link as from another site, so that the page starts afresh."""
        self.page.goto("about:blank")
        self.page.goto(url if "://" in url else self.service.url + url)
        return self.settle()

    def leave(self):
        # Closing at once would let the page's last write to storage land in the next test.
        self.page.goto("about:blank")
        self.page.close()

    def reload(self):
        self.page.reload()
        return self.settle()

    def settle(self):
        self.page.evaluate(_UNTIL_IDLE)
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).click()
        return self.settle()

    def answer(self, button, answer):
        """Press a button, and answer the question that it leads to."""
        self.button(button).click()
        self.page.locator("#question").get_by_role("button", name=answer, exact=True).click()
        expect(self.page.locator("#question")).to_be_hidden()
        return self.settle()

    def enter_deal(self, number):
        self.page.get_by_label("Deal number").fill(str(number))
        return self.press("Deal")

    def hold(self, *routes):
        """Keep requests from the server until the function that this returns is called."""
        held, released = [], []

        def meet(request):
            return request.continue_() if released else held.append(request)

        for route in routes:
            self.page.route(f"**/{route}", meet)

        def release():
            released.append(True)
            for request in held:
                request.continue_()

        return release

    def go_offline(self):
        self.expected_failures.add("net::ERR_INTERNET_DISCONNECTED")
        self.page.context.set_offline(True)

    def go_online(self):
        self.page.context.set_offline(False)
        return self.settle()

    def block_storage(self):
        self.page.context.add_init_script(_BLOCK_STORAGE)
        return self

    def switch(self, name, on):
        self.page.get_by_role("switch", name=name).set_checked(on)
        return self.settle()

    def type(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        return self.settle()

    def card(self, card):
        return self.page.locator(f'[data-card="{card}"]')

    def pile(self, name):
        return self.page.locator(f'[data-pile="{name}"]').first

    def point(self, target):
        box = target.bounding_box()
        return box["x"] + _INDEX["x"], box["y"] + _INDEX["y"]

    def click(self, target):
        """Does not wait for the move, so that clicks can be made ahead of the server."""
        self.page.mouse.click(*self.point(target))

    def drag(self, card, pile):
        self.page.mouse.move(*self.point(self.card(card)))
        self.page.mouse.down()
        self.page.mouse.move(*self.point(self.pile(pile)), steps=3)
        self.page.mouse.up()
        return self.settle()

    def type_moves(self, moves):
        """Type each move's two piles."""
        for move in moves:
            if not move.endswith("*"):
                self.page.keyboard.type(move[:2])
                self.settle()
        return self

    def swipe(self, start, end):
        touch = self.page.context.new_cdp_session(self.page)
        for step in range(6):
            x, y = (a + (b - a) * step / 5 for a, b in zip(start, end, strict=True))
            event = {"type": "touchMove" if step else "touchStart"}
            touch.send("Input.dispatchTouchEvent", event | {"touchPoints": [{"x": x, "y": y}]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    @property
    def board(self):
        """The cards as they lie this instant, whatever the server has yet to say."""
        return self.page.evaluate(_READ_BOARD)

    @property
    def seconds(self):
        parts = reversed(self.page.locator("#time").inner_text().split(":"))
        return sum(int(part) * 60**place for place, part in enumerate(parts))

    @property
    def address(self):
        fields = parse_qs(urlsplit(self.page.evaluate("location.href")).fragment)
        return {name: value for name, [value] in fields.items()}

    @property
    def history(self):
        return self.settle().address.get("moves", "").replace(",", " ").split()

    def shows(self, history):
        """Check the address's moves, and the cards on the table against the engine's."""
        assert self.history == history, self.history
        address = self.address
        fields = {name: address.get(name) for name in ("board", "cells", "builds_by")}
        game = Game(address.get("deal"), address["variant"], **fields)
        assert self.board == game.replay(history).board.as_json()
        expect(self.page.locator("#moves")).to_have_text(str(len(history)))

    def _hear(self, message):
        failure = _FAILED_LOAD.match(message.text)
        if message.type == "error" and not (failure and failure[1] in self.expected_failures):
            self.faults.append(message.text)

    def _watch(self, request):
        if not request.url.startswith((f"{self.service.url}/", "data:", "blob:")):
            self.faults.append(f"a request to {request.url}")
