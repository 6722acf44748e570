from datetime import date, datetime

from bot.rosters.faults import Flaw
from bot.rosters.reading.draft import Note, Remark
from tests.support.birthdays import found, from_file, skipped, workbook

HEADER = ["Name", "Birthday"]


def read(**sheets):
    return from_file(workbook(**sheets), "list.xlsx")


def test_date_cells_are_read_whatever_they_look_like():
    rows = [
        ["A", date(1990, 2, 3)],
        ["B", (datetime(2001, 12, 1, 9, 30), 'm"月"d"日"')],  # noqa: DTZ001 - cells have no zone
        ["C", (date(1990, 4, 5), "dd/mm/yyyy")],
        [2, (112, "0000")],
        ["E", "August 11"],
    ]
    assert found(read(list=[HEADER, *rows])) == [
        ("A", 2, 3),
        ("B", 12, 1),
        ("C", 4, 5),
        ("2", 1, 12),
        ("E", 8, 11),
    ]


def test_what_excel_makes_of_a_typed_date_is_not_taken_at_face_value():
    rows = [
        ["Leap", (date(2029, 2, 1), "mmm-yy")],
        ["No day", (date(1976, 9, 1), "mmm-yy")],
        ["1st or 10th", 2.1],
        ["10th", (2.1, "0.00")],
        ["5th", 2.5],
        ["Error", "#N/A"],
    ]
    result = read(list=[HEADER, *rows])
    assert found(result) == [("Leap", 2, 29), ("10th", 2, 10), ("5th", 2, 5)]
    assert skipped(result) == [(3, Flaw.NO_DAY), (4, Flaw.AMBIGUOUS), (7, Flaw.NO_DATE)]


def test_a_table_may_start_anywhere_on_its_sheet():
    result = read(list=[[], [None, "推し"], [], [None, "名前", "月", "日"], [None, "ミク", 8, 31]])
    assert found(result) == [("ミク", 8, 31)]


def test_one_column_of_typed_lines_is_read_as_lines():
    assert found(read(list=[["Miku 8/31"], ["12/27 Rin"]])) == [("Miku", 8, 31), ("Rin", 12, 27)]


def test_every_sheet_of_birthdays_is_read_and_the_others_are_named():
    result = read(
        Notes=[["Started", date(2024, 1, 5)], ["Ask before editing"]],
        Vocaloid=[HEADER, ["Miku", "8/31"]],
        NieR=[["Birthday", "Name"], ["1/7", "2B"], [None, "9S"]],
    )
    assert found(result) == [("Miku", 8, 31), ("2B", 1, 7)]
    assert result.notes == [Note(Remark.SHEET_LEFT_OUT, "Notes")]
    assert [(row.sheet.title, row.row) for row in result.skipped] == [("NieR", 3)]


def test_an_escaped_emoji_is_read_whole_and_half_of_one_is_dropped():
    result = read(list=[["Name_xD83D_", "Birthday"], ["Miku_xD83C__xDFA4_", "8/31"]])
    assert found(result) == [("Miku🎤", 8, 31)]


def test_numbers_that_may_have_been_rounded_are_skipped_without_a_header_too():
    result = read(list=[["Miku", 2.1], ["Rin", 12.27], ["L", 3.3]])
    assert found(result) == [("Rin", 12, 27)]


def test_a_column_of_lines_may_be_far_to_the_right():
    assert found(read(list=[[*[None] * 12, "Miku 8/31"]])) == [("Miku", 8, 31)]
