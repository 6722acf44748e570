import pytest

from tests.support.simcord_internals import virtual_time_only


@pytest.fixture
def simcord_clock():
    """Time passes only when a test says so. A timer with no delay still fires."""
    return virtual_time_only(above=0.001)
