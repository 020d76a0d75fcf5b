"""Settings as a program makes them for `create_app`."""

from dataclasses import fields

import pytest

from eightoff.settings import Settings, SettingsError


def test_released_fields_keep_their_places():
    released = """redis_url scores_url data_dir secret api_keys signup_open cors_origins webhook_url
        webhook_secret rate_limit proxies searches searches_per_worker log_requests
        operator_rate_limit frame_ancestors"""
    assert [field.name for field in fields(Settings)][:16] == released.split()


def test_scores_in_redis_are_refused_with_the_way_over_and_without_the_password():
    with pytest.raises(SettingsError, match="eightoff import redis://") as refusal:
        Settings(scores_url="redis://:hunter2@127.0.0.1")
    assert "hunter2" not in str(refusal.value)
