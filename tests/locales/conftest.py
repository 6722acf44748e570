import pytest

from scripts.update_translations import extract


@pytest.fixture(scope="session")
def english():
    return extract()
