import pytest

from tests.support.birthdays import Fan


@pytest.fixture
def aoi(server):
    return Fan(server)


@pytest.fixture
def mio(server):
    return Fan(server, "Mio", manage_guild=True)
