import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rosters.export import export
from bot.rosters.names import name_fault, tidy
from bot.rules.contract import Birthday
from bot.rules.toyon.spelling import DATES
from tests.support.birthdays import found, from_file


def exported(birthdays):
    return export(Birthday(*birthday) for birthday in birthdays)


def test_an_export_is_utf8_with_the_mark_that_japanese_excel_needs():
    expected = "name,month,day\r\n初音ミク,8,31\r\n".encode()
    assert exported([("初音ミク", 8, 31)]) == codecs.BOM_UTF8 + expected


@pytest.mark.parametrize("name", ["=1+1", "+Anima", "-san", "@here", "＝A1", "007", "22/7"])
def test_a_name_that_a_spreadsheet_would_interpret_stays_text(name):
    assert exported([(name, 1, 2)]).decode().splitlines()[1] == f"'{name},1,2"


@pytest.mark.parametrize("name", ["x;=1+1;", "x; +1", 'x;"=1', "a,b;@c", ";-1;＝1", "x\t=1"])
@pytest.mark.parametrize("separator", ",;\t")
def test_no_cell_is_a_formula_whatever_a_spreadsheet_splits_on(name, separator):
    line = exported([(name, 1, 2)]).decode().splitlines()[1]
    assert not any(cell.lstrip(' "').startswith(tuple("=+-@＝")) for cell in line.split(separator))


def test_an_export_of_version_1_1_keeps_its_apostrophes():
    data = "\ufeffname,month,day\r\nx;=1,1,2\r\nx;'=1,3,4\r\n'=1,5,6\r\n"
    assert found(from_file(data)) == [("x;=1", 1, 2), ("x;'=1", 3, 4), ("=1", 5, 6)]


TRICKY = [*"'\"=+-@,;|`1 ", ";=", "name", "month", "2/3", "sep=", "'s birthday", "BEGIN:VCALENDAR"]
NAMES = st.text(max_size=80) | st.lists(st.sampled_from(TRICKY), max_size=5).map("".join)
ENTRIES = st.tuples(
    NAMES.map(tidy).filter(lambda name: not name_fault(name)), st.sampled_from(DATES)
)


@given(st.lists(ENTRIES, min_size=1, max_size=8, unique=True))
def test_any_list_imports_back_to_the_same_list(entries):
    birthdays = [(name, *date) for name, date in entries]
    assert found(from_file(exported(birthdays))) == birthdays
