"""One cache of compiled SQL for all tests, which saves about 8% of a client test's time.

Each test has new engines, and so would compile nearly every statement that it runs. SQLAlchemy
lets a connection be given another cache, but the form of its keys is not public.
tests/storage/test_compiled_sql.py fails if that form changes.
"""

from contextlib import contextmanager

from sqlalchemy import Engine, event


class CacheByDialectName(dict):
    """A key begins with its engine's own dialect object, for which the dialect's name stands in."""

    def get(self, key):
        return super().get((key[0].name, *key[1:]))

    def __setitem__(self, key, compiled):
        super().__setitem__((key[0].name, *key[1:]), compiled)


@contextmanager
def shared_between_engines():
    cache = CacheByDialectName()

    def use_the_cache(connection):
        connection.execution_options(compiled_cache=cache)

    event.listen(Engine, "engine_connect", use_the_cache)
    try:
        yield
    finally:
        event.remove(Engine, "engine_connect", use_the_cache)
