import pytest

from eightoff import GameError
from eightoff.site.names import read_name, read_stored_name

UNSEEN = {
    "kept for ignorable characters": "\u2065\U000e0080\ufff0",
    "ignorable letters": "\u115f\u1160\u3164\uffa0",
    "blank by design": "\u2800\U0001d159\U00013441\ufffc",
    "unassigned": "\u0378\U00050000",
    "never to be assigned": "\ufdd0\U0001ffff",
    "private": "\ue000",
    "marks and joiners": "\u0301\u200d\ufe0f",
}


@pytest.mark.parametrize("characters", UNSEEN.values(), ids=UNSEEN)
def test_a_name_must_show(characters):
    for name in (*characters, " ".join(characters)):
        with pytest.raises(GameError, match="visible"):
            read_name(name)
        assert read_name(f"A{name}z")
        assert read_stored_name(name) == name


@pytest.mark.parametrize(
    "name",
    ["\U0001fae8", "\U0001faff", "\U00011f04", "\U00031350", "\U00010d50"],
    ids=["emoji 15", "an emoji to come", "Kawi", "CJK extension H", "Garay"],
)
def test_names_newer_than_pythons_tables(name):
    assert read_name(name) == name
