import pytest

from tests.support.simcord_internals import virtual_time_only


@pytest.fixture
def server(server):
    """A server whose clocks move only when a test says so, however slow the machine."""
    server.env.settle_timeout = 10
    with virtual_time_only(server.env):
        yield server
