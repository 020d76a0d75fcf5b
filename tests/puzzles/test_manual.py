import pytest

from tests import test_manual as manual


@pytest.mark.slow
def test_the_example_prints_what_it_says(live):
    ((language, code),) = manual.examples("docs/puzzles.md", "sh")
    manual.test_an_example_prints_what_it_says(live, language, code)
