import pytest
from playwright.sync_api import expect, sync_playwright

from tests.programs import need
from tests.web.visitor import DESKTOP, Visitor

# Without these, Chromium calls its maker's hosts at every start.
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

expect.set_options(timeout=20_000)


# Not for the whole run: while Playwright is open, no other test can start an event loop.
@pytest.fixture(scope="module")
def browser():
    chromium = need("chromium", "chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def visit(browser, live):
    """Gives a new visitor. A console error, a CSP violation or a call elsewhere fails the test."""
    visitors = []

    def visit(service=live, **options):
        defaults = {"viewport": DESKTOP, "reduced_motion": "reduce"}
        visitors.append(Visitor(browser.new_context(**defaults | options), service))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.page.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []


@pytest.fixture
def visitor(visit):
    return visit()
