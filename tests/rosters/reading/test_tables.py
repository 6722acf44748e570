import pytest

from bot.rosters.dates import Order
from bot.rosters.faults import Flaw
from bot.rosters.reading.draft import ColumnKind, Remark
from bot.rosters.reading.outcome import Evidence, outcome
from bot.rosters.reading.sources import read_file
from tests.support.birthdays import found, from_file, remarks, skipped

BOTH = [("初音 ミク", 8, 31), ("2B", 1, 7)]
CLEAN = "名前,誕生日\n初音 ミク,8/31\n2B,1/7\n"


@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp932", "euc_jp"],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_table_reads_the_same_however_it_was_saved(encoding, line_end, delimiter):
    result = from_file(CLEAN.replace("\n", line_end).replace(",", delimiter).encode(encoding))
    assert (found(result), result.skipped) == (BOTH, [])


@pytest.mark.parametrize("name", ["Renée", "Zoë", "O’Neil", "Ängel"])
def test_western_excel_is_not_mistaken_for_shift_jis(name):
    assert found(from_file(f"Name,Birthday\n{name},8/31".encode("cp1252"))) == [(name, 8, 31)]


@pytest.mark.parametrize("name", ["太宰治", "ミクA", "髙橋"])
def test_a_short_shift_jis_file_is_read_as_japanese(name):
    assert found(from_file(f"{name},8/31".encode("cp932"))) == [(name, 8, 31)]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("ﾐｸｻﾝｽ", "cp932"), ("Чебурашка", "cp1251"), ("周雲朵", "cp950")],
)
@pytest.mark.parametrize("rows", [1, 30])
def test_text_that_is_misread_is_doubted_and_its_encoding_can_be_named(name, encoding, rows):
    data = "".join(f"{name}{n},{n % 12 + 1}/13\n" for n in range(rows)).encode(encoding)
    guessed = from_file(data)
    assert found(guessed)[0][0] == f"{name}0" or Remark.UNSURE_ENCODING in remarks(guessed)
    assert found(outcome(read_file("list.csv", data, encoding)))[0] == (f"{name}0", 1, 13)


@pytest.mark.parametrize(
    "text",
    [
        "初音 ミク,8/31\n2B,1/7",
        "初音 ミク,はつねみく,8/31,TRUE,https://a.test/1,img/1.png\n2B,つーびー,1/7,FALSE,https://a.test/2,img/2.png",
        "nickname,romaji,from,終了日\n初音 ミク,Miku,8/31,9/1\n2B,Two B,1/7,1/8",
        "8/31,初音 ミク\n1/7,2B",
        "1,初音 ミク,158,8/31\n2,2B,168,1/7",
        "初音 ミク,8,31\n2B,1,7",
        "初音 ミク,2007,8,31\n2B,2017,1,7",
        "初音 ミク 8/31\n2B 1/7",
        " NAME , Date of Birth \n初音　ミク , 8/31\n2B,1/7,\n,,\n",
        'sep=;\n"name";"dob"\n"初音\nミク";"8/31"\n"2B";"1/7"',
        "Birthdays, 2024\nExported on,2024-01-05\n\nName,Birthday\n初音 ミク,8/31\n\n2B,1/7",
        (
            "作品名,キャラ名,名前(かな),実装日,誕生日,声優誕生日\n"
            "V,初音 ミク,みく,1/2,8/31,3/4\nN,2B,つー,1/2,1/7,5/6"
        ),
        "day,month,name\n31,8,初音 ミク\n7,1,2B",
        "name,birth_year,birth_month,birth_day\n初音 ミク,2007,8.0,31.0\n2B,,1.0,7.0",
        "Name,Month,Day\n初音 ミク,August,31st\n2B,Jan,7",
        "氏名,誕生月,誕生日\n初音 ミク,8月,31日\n2B,１,７",
        "氏名,誕生日(月),誕生日(日)\n初音 ミク,8,31\n2B,1,7",
        "名前,誕生日,\n,月,日\n初音 ミク,8,31\n2B,1,7",
        "名前,誕生日,\n初音 ミク,8,31\n2B,1,7",
        "名前,誕生日,月,日\n初音 ミク,8月31日,8,31\n2B,1月7日,1,7",
        "姓,名,生年月日\n初音,ミク,2007/8/31\n,2B,2017/1/7",
        "名前,苗字,誕生日\nミク,初音,0831\n2B,,0107",
        "Subject,Start Date\n初音 ミクの誕生日,8/31/2024\n2B's birthday,1/7/2024",
        "Name,Birthday,,Name,Birthday\n初音 ミク,8/31,,2B,1/7",
        "Name,Birthday\n初音 ミク,39325\n2B,42742",
        "Name,Birthday\n初音 ミク,August 31, 2007\n2B,January 7, 2017",
    ],
)
def test_the_columns_are_found_in_any_usual_shape(text):
    result = from_file(text)
    assert (found(result), result.skipped) == (BOTH, [])


@pytest.mark.parametrize(
    "text", ["Last,First,DOB\nO'Neil,April,3/5", "Name,Surname,DOB\nApril,O'Neil,3/5"]
)
def test_a_western_name_is_joined_given_name_first(text):
    assert found(from_file(text)) == [("April O'Neil", 3, 5)]


def test_a_spreadsheet_has_no_bullets():
    names = ["- dash", "1. one", "★Star"]
    assert found(from_file("".join(f"{n},8/31\n" for n in names))) == [(n, 8, 31) for n in names]


def test_a_stray_quotation_mark_does_not_swallow_the_rows_after_it():
    result = from_file('Name,Birthday\n"Miku,8/31\n"Rin, Len",12/27\nLuka,1/30')
    assert found(result) == [('"Miku', 8, 31), ("Rin, Len", 12, 27), ("Luka", 1, 30)]


def test_skipped_rows_have_the_numbers_that_a_spreadsheet_shows():
    result = from_file(f'Name,Birthday\n"A\nB",1/2\n\nC,\n,3/4\nD,不明\nE,4/31\n{"x" * 81},5/6')
    assert skipped(result) == [
        (4, Flaw.NO_DATE),
        (5, Flaw.NO_NAME),
        (6, Flaw.NOT_A_DATE),
        (7, Flaw.NO_SUCH_DAY),
        (8, Flaw.LONG_NAME),
    ]


def test_an_empty_birthday_column_is_not_replaced_by_other_dates():
    result = from_file("Name,Debut,Birthday\nMiku,8/31,\nRin,12/27,")
    assert (found(result), len(result.skipped)) == ([], 2)


def test_a_name_with_another_date_is_another_entry_but_a_repeat_is_not():
    result = from_file("Rin,12/27\nRin,8/10\nRin,12月27日")
    assert (found(result), result.repeats) == ([("Rin", 12, 27), ("Rin", 8, 10)], 1)


@pytest.mark.parametrize(
    ("text", "wanted", "offered"),
    [
        ("Hatsune,Miku,8/31\nKagamine,Rin,12/27", ColumnKind.NAMES, ["Hatsune", "Miku"]),
        ("Name (JP),Name (EN),Birthday\nミク,Miku,8/31", ColumnKind.NAMES, ["ミク", "Miku"]),
        ("Miku,8/31,1/2\nRin,12/27,3/4", ColumnKind.DATES, [(8, 31), (1, 2)]),
        ("Name,Date,Debut\nMiku,8/31,1/2", ColumnKind.DATES, [(8, 31), (1, 2)]),
        ("Miku,16,8,31\nRin,14,12,27", ColumnKind.DATES, [(8, 16), (8, 31)]),
    ],
)
def test_an_unclear_column_is_asked_about(text, wanted, offered):
    draft = read_file("list.csv", text.encode())
    firsts = {
        ColumnKind.NAMES: [column.cells[0] for column in draft.sheets[0].names],
        ColumnKind.DATES: [column.cells[0].meanings[0] for column in draft.sheets[0].dates],
    }
    assert (draft.question.wanted, firsts[wanted]) == (wanted, offered)
    assert draft.answered(draft.question, 1).question is None


def test_one_row_settles_the_order_for_the_whole_column():
    result = from_file("A,2/3\nB,28/12\nC,April 5")
    assert found(result) == [("A", 3, 2), ("B", 12, 28), ("C", 4, 5)]
    assert (result.evidence, result.other_orders) == (Evidence.SETTLED, [])


def test_rows_that_disagree_about_the_order_are_reported():
    result = from_file("A,2/3\nB,28/12\nC,12/28\nD,13/1")
    assert (found(result)[0], skipped(result)) == (("A", 3, 2), [(3, Flaw.OTHER_ORDER)])
    assert (result.evidence, result.other_orders) == (Evidence.CONFLICTING, [Order.MONTH_FIRST])


def test_an_unsettled_order_is_assumed_and_the_other_offered():
    draft = read_file("list.csv", b"A,2/3\nB,4/4")
    assumed = outcome(draft)
    assert (found(assumed)[0], assumed.evidence) == (("A", 2, 3), Evidence.NONE)
    assert found(outcome(draft, *assumed.other_orders))[0] == ("A", 3, 2)


def test_a_header_can_name_the_order():
    assert found(from_file("Name,Birthday (DD/MM)\nA,2/3")) == [("A", 3, 2)]


def test_two_digit_years_are_settled_like_the_rest():
    assert found(from_file("A,05/09/20\nB,98/12/28")) == [("A", 9, 20), ("B", 12, 28)]
    assert from_file("A,05/09/11").other_orders == [Order.DAY_FIRST, Order.YEAR_FIRST]


def test_guesses_are_owned_up_to():
    result = from_file("推しリスト\n名前,誕生日\nミク,39325".encode("cp932"))
    assert remarks(result) == [Remark.ENCODING, Remark.ABOVE_HEADER, Remark.SERIAL_NUMBERS]


def test_every_other_column_that_could_be_meant_is_offered():
    text = "No,Series,Name,Picture,Debut,Birthday,Height\n1,V,Miku,a.png,1/2,8/31,158"
    text += "\n2,V,Rin,b.png,3/4,12/27,152"
    (sheet,) = read_file("list.csv", text.encode()).sheets
    assert [column.label for column in sheet.names] == ["Name", "Series", "Picture"]
    assert [column.label for column in sheet.dates] == ["Birthday", "Debut"]
