import os

from eightoff.server.clients import Client
from eightoff.server.turns import Turns


def takes_in_another_worker(turns, client):
    """The child's own turn ends with it."""
    if not (child := os.fork()):
        turns._running.clear()
        os._exit(turns.take(client))
    return bool(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))


def test_a_client_has_one_turn_among_all_the_workers():
    turns, one, two = Turns(), Client("one"), Client("two")
    assert [turns.take(one), turns.take(one)] == [True, False]
    assert [takes_in_another_worker(turns, client) for client in (one, two)] == [False, True]
    turns.end(one)
    assert takes_in_another_worker(turns, one)
    assert turns.take(one)
