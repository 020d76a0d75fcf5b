"""Opening the store and finding the secret."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from eightoff.settings import Settings, SettingsError
from eightoff.site.players import accounts
from eightoff.site.secret import find_secret
from eightoff.site.site import Site


def sign_up(site):
    with site.writing() as db:
        accounts.sign_up(db, "Player one", "human")


def test_one_private_secret_however_many_start_at_once(tmp_path):
    settings = Settings(data_dir=tmp_path / "new" / "data")

    def start(_):
        return sign_up(Site(settings)), find_secret(settings)

    with ThreadPoolExecutor(8) as pool:
        (secret,) = {secret for _, secret in pool.map(start, range(8))}
    assert (settings.data_dir / "secret").stat().st_mode & 0o777 == 0o600
    assert find_secret(Settings(data_dir=tmp_path)) != secret


@pytest.mark.parametrize("obstacle", ["data", "data/scores.sqlite3", "data/secret/file"])
def test_an_unusable_data_folder(tmp_path, obstacle):
    (tmp_path / obstacle).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / obstacle).write_text("not what belongs here " * 20)
    with pytest.raises(SettingsError, match=r"\ACannot keep .*EIGHTOFF_DATA_DIR.*\Z"):
        Site(Settings(data_dir=tmp_path / "data"))


@pytest.mark.slow
def test_scores_left_in_sqlite_are_pointed_out(sqlite_settings, postgres_settings, caplog):
    moved = replace(postgres_settings, data_dir=sqlite_settings.data_dir)
    old = Site(sqlite_settings)
    Site(moved)
    assert "eightoff export" not in caplog.text
    sign_up(old)
    Site(moved)
    assert "eightoff export | eightoff import" in caplog.text
    assert "EIGHTOFF_SECRET" in caplog.text
