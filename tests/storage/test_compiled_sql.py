"""The cache that tests/support/compiled_sql.py gives every test."""

from sqlalchemy import create_engine, literal, select


def test_a_second_engine_reuses_a_compiled_statement_with_its_own_values():
    compiled = []
    for number in (1, 2):
        engine = create_engine("sqlite://")
        with engine.connect() as connection:
            result = connection.execute(select(literal(number)))
            compiled.append(result.context.compiled)
            assert result.scalar() == number
        engine.dispose()
    assert compiled[0] is compiled[1]
