"""What counts as a column of names, and how that judgement chooses between readings."""

import re

import pytest

from bot.rosters.faults import Flaw
from bot.rosters.reading.columns import MOST_NAMES
from bot.rosters.reading.draft import ColumnKind, ColumnQuestion, Note, Remark
from bot.rosters.reading.name_check import doubts_about
from bot.rosters.reading.outcome import outcome
from bot.rosters.reading.sources import read_file, read_paste
from tests.support.birthdays import found, from_file, from_paste, remarks

BOTH = [("Mira", 3, 14), ("Teo", 11, 25)]


@pytest.mark.parametrize(
    ("names", "remark"),
    [
        ("25歳|(age 24)|23 years old|22세", Remark.NUMBERS),
        ("1|2.5|○", Remark.NUMBERS),
        ("A型 158cm|うお座|身長：160|Height: 5'2", Remark.DETAILS),
        ("Pisces|Leo|Gemini", Remark.DETAILS),
        ("Birthday|誕生日|생일|生日", Remark.DETAILS),
        ("Age|Height|趣味", Remark.DETAILS),
        ("東京都|千葉県|大阪出身", Remark.PLACES),
        ("Tokyo|フランス|Leeds, UK", Remark.PLACES),
        ("横浜市|札幌市|仙台市", Remark.PLACES),
        ("img/a.png|./b", Remark.DETAILS),
        ("She is the leader|歌うことが大好きな女の子です。", Remark.SENTENCES),
        ("Vocaloid|Vocaloid", Remark.ONE_NAME),
        ("Cat|Dog|Cat|Dog|Cat|Dog", Remark.ONE_NAME),
        ("My friends||", Remark.LONE_NAME),
        ("|", Remark.NO_NAMES),
        ("Mira|Teo|25歳", Remark.NOT_NAMES),
        ("高校1年生|中学2年|1期生|第三期生", Remark.DETAILS),
        ("Mira|Teo|星野（ほしの", Remark.NOT_NAMES),
        ("Mira (debut", Remark.NOT_NAMES),
    ],
)
def test_the_check_says_what_is_wrong_with_a_column(names, remark):
    assert {note.remark for note in doubts_about(names.split("|"))} == {remark}


@pytest.mark.parametrize(
    "names",
    [
        "2B|18号|N|Paris|千葉|No|Leo|Chara|Ruby|桜木花道|March 7th|モーニング娘。|50 Cent",
        "Paris|Sydney",
        "Rin|Rin|Len",
        "千葉|山口|宮崎",
        "Edward Wong Hau Pepelu Tivrusky IV|Sammy Davis, Jr.|惣流・アスカ・ラングレー",
    ],
)
def test_unusual_names_are_not_doubted_alone_or_together(names):
    for column in (names.split("|"), *([name] for name in names.split("|"))):
        assert doubts_about(column) == []


def test_a_heading_can_vouch_for_names_or_speak_against_them():
    assert doubts_about(["Paris", "Sydney", "Chad"], "Name") == []
    assert doubts_about(["Ely"], "Birth place")[0].remark is Remark.OTHER_FIELD


@pytest.mark.parametrize(
    "text",
    [
        "Mira|March 14, 2001 (age 25)|Teo|November 25, 2002 (age 24)",
        "Mira|3月14日 うお座|Teo|11月25日 いて座",
        "Members|Mira|3/14 A型 158cm|Teo|11/25 O型 160cm",
        "Mira|3月14日 東京都出身|Teo|11月25日",
        "Mira|Born March 14, 2001 in Leeds|Teo|Born November 25, 2002 in Bath",
        "Mira|Geburtstag 3/14|Teo|Geburtstag 11/25",
        "3/14 25歳|Mira|11/25 24歳|Teo",
    ],
)
def test_details_beside_a_date_give_way_to_the_name_on_another_line(text):
    assert found(from_paste(text.replace("|", "\n"))) == BOTH


def test_the_user_is_asked_if_either_line_could_hold_the_name():
    draft = read_paste("Mira\n3/14 Vocals\nTeo\n11/25 Guitar")
    assert found(outcome(draft.answered(draft.question, 0))) == BOTH


@pytest.mark.parametrize(
    "text",
    [
        "Place of birth,Captain,Joined,Date born|Ely,Mira,1/2,3/14|Bath,Teo,3/4,11/25",
        "出生地,選手,生まれ|浦和,Mira,3/14|博多,Teo,11/25",
        "Birth name,Birth year,Role,Born on|Mira,2001,Vocals,3/14|Teo,2002,Guitar,11/25",
        "She is the leader,Mira,3/14|He likes the sea,Teo,11/25",
    ],
)
def test_a_doubted_column_gives_way_with_no_question(text):
    result = from_file(text.replace("|", "\n"))
    assert (found(result), result.notes) == (BOTH, [])


def test_an_empty_name_column_is_not_replaced_but_can_be():
    draft = read_file("a.csv", b"Name,From the show,Birthday\n,Mira,3/14\n,Teo,11/25")
    assert (found(outcome(draft)), remarks(outcome(draft))) == ([], [Remark.NO_NAMES])
    assert found(outcome(draft.answered(ColumnQuestion(0, ColumnKind.NAMES), 1))) == BOTH


def test_a_name_column_of_placeholders_is_not_replaced_either():
    result = from_file("Name,Setting,Birthday\n?,Starfall,3/14\n-,Moonrise,11/25")
    assert (found(result)[0], remarks(result)[0]) == (("?", 3, 14), Remark.NUMBERS)


def test_an_age_after_a_typed_name_is_not_kept():
    assert found(from_paste("Mira 17歳 3/14\nTeo 16歳 11/25")) == BOTH


@pytest.mark.parametrize(
    ("text", "dates"),
    [
        ("Birthday|3/14", 1),
        ("Our big days|3/14|11/25", 2),
        ("誕生日まとめ|3月14日|11月25日|?|7月2日", 3),
        ("My list|Birthday|3/14|11/25|7/2|Thanks", 3),
        ("Name,Birthday|,3/14|,11/25", 2),
    ],
)
def test_birthdays_alone_have_no_names_whatever_text_is_around_them(text, dates):
    result = from_file(text.replace("|", "\n"))
    assert found(result) == []
    assert sum(row.fault.flaw is Flaw.NO_NAME for row in result.skipped) == dates


@pytest.mark.parametrize(
    ("text", "heading"),
    [
        ("名前,デビュー日|Mira,3/14|Teo,11/25", "デビュー日"),
        ("Title\tRelease date|Mira\t3/14|Teo\t11/25", "Release date"),
        ("Name,Start date|Mira,3/14|Teo,11/25", "Start date"),
        ("Name,created_date|Mira,3/14|Teo,11/25", "created_date"),
        ('[{"name":"Mira","debutDate":"3/14"},{"name":"Teo","debutDate":"11/25"}]', "debutDate"),
        ("名前 デビュー日|Mira 3/14|Teo 11/25", "デビュー日"),
        ("Mira|Debut 3/14|Teo|Debut 11/25", "Debut"),
        ("名前：Mira|加入日：3/14|名前：Teo|加入日：11/25", "加入日"),
    ],
)
def test_dates_under_a_heading_that_does_not_mean_a_birthday_are_doubted(text, heading):
    result = from_paste(text.replace("|", "\n"))
    assert found(result) == BOTH
    assert Note(Remark.OTHER_DATES, heading) in result.notes


@pytest.mark.parametrize(
    "header",
    ["Name,Date", "名前,日付", "Name,Born (age)", "Subject,Start Date", "Ida,unknown", "My list"],
)
def test_dates_under_a_plain_heading_or_none_are_not_doubted(header):
    result = from_file(f"{header}\nMira,3/14\nTeo,11/25")
    assert (found(result), result.notes) == (BOTH, [])


def test_a_name_under_the_last_of_several_dates_is_no_footer():
    assert found(from_paste("3/12\n3/13\n3/14\nMira")) == BOTH[:1]


def test_a_series_over_each_entry_is_not_taken_for_its_name():
    draft = read_paste("Starfall\nMira 3/14\nMoonrise\nTeo 11/25")
    assert (draft.question, found(outcome(draft))) == (None, BOTH)


@pytest.mark.parametrize(
    "private",
    ["born 1988 in Oz", "b. '88", "昭和六十三年生", "平成元年生", "１９８８年生まれ", "S63生",
     "mira@example.com", "Mobile 09012345678", "Home (555) 123-4567", "０９０－１２３４－５６７８"],
)  # fmt: skip
@pytest.mark.parametrize(
    "shape",
    [
        "Name,Memo,Birthday|Mira,{},3/14|Teo,shy,11/25",
        "Memo,Who,Birthday|{},Mira,3/14|shy,Teo,11/25",
        "Name,Birthday|Mira {},3/14|Teo,11/25",
        "Mira|3/14 {}|Teo|11/25 shy",
    ],
)
def test_no_column_keeps_a_year_of_birth_or_a_way_to_contact_someone(private, shape):
    (sheet,) = read_paste(shape.format(private).replace("|", "\n")).sheets
    assert not re.search(r"\d|[六三元@]", str([column.cells for column in sheet.names]))


def test_a_year_that_is_part_of_a_name_is_kept():
    assert found(from_file("Name,Birthday\nRacing Mira 2020,3/14")) == [("Racing Mira 2020", 3, 14)]


def test_long_columns_are_shortened_so_that_all_of_them_can_be_offered():
    others = [f"c{n}" for n in range(MOST_NAMES - 1)]
    rows = [["Name", "Birthday", *others], ["Mira", "3/14", *(f"{c}{'x' * 70}" for c in others)]]
    (sheet,) = read_file("a.csv", "\n".join(map(",".join, rows)).encode()).sheets
    assert [column.label for column in sheet.names] == ["Name", *others]
    assert sum(len(column.cells[0]) for column in sheet.names) <= 200


@pytest.mark.parametrize(("word", "times", "is_odd"), [("Mon", 5, True), ("Leo", 4, False)])
def test_a_weekday_that_recurs_among_good_names_is_pointed_out(word, times, is_odd):
    names = [f"Mira {letter}" for letter in "ABCDEFGHIJ"] + [word] * times
    assert set(doubts_about(names)) == ({Note(Remark.NOT_NAMES, word)} if is_odd else set())


@pytest.mark.parametrize("heading", ["Geburtstag", "Cumpleaños", "Date de naissance", "출생일"])
def test_a_birthday_heading_in_another_language_is_not_doubted(heading):
    read = from_file(f"Name,{heading}\nMira,3/14\nTeo,11/25", "a.csv")
    assert (found(read), read.notes) == (BOTH, [])
