"""What counts as a column of names, and how that judgement chooses between readings."""

import pytest

from bot.rosters.reading.columns import MOST_NAMES
from bot.rosters.reading.draft import ColumnKind, ColumnQuestion, Remark
from bot.rosters.reading.name_check import doubts_about
from bot.rosters.reading.outcome import outcome
from bot.rosters.reading.sources import read_file, read_paste
from tests.support.birthdays import found, from_file, from_paste, remarks

BOTH = [("Mira", 3, 14), ("Teo", 11, 25)]


@pytest.mark.parametrize(
    ("names", "remark"),
    [
        ("25歳|(age 24)|23 years old|22세", Remark.AGES),
        ("1|2.5|○", Remark.NUMBERS),
        ("A型 158cm|うお座|身長：160|Height: 5'2", Remark.DETAILS),
        ("Pisces|Leo|Gemini", Remark.DETAILS),
        ("Birthday|誕生日|생일|生日", Remark.LABELS),
        ("Age|Height|趣味", Remark.LABELS),
        ("東京都|千葉県|大阪出身", Remark.PLACES),
        ("Tokyo|フランス|Leeds, UK", Remark.PLACES),
        ("横浜市|札幌市|仙台市", Remark.PLACES),
        ("img/a.png|./b", Remark.PATHS),
        ("She is the leader|歌うことが大好きな女の子です。", Remark.SENTENCES),
        ("Vocaloid|Vocaloid", Remark.ONE_NAME),
        ("Cat|Dog|Cat|Dog|Cat|Dog", Remark.ONE_NAME),
        ("My friends||", Remark.LONE_NAME),
        ("|", Remark.NO_NAMES),
        ("Mira|Teo|25歳", Remark.NOT_NAMES),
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


@pytest.mark.parametrize("heading", ["Birthday", "Our big days"])
def test_the_heading_over_birthdays_alone_is_doubted(heading):
    assert Remark.LONE_NAME in remarks(from_file(f"{heading}\n3/14\n11/25"))


def test_long_columns_are_shortened_so_that_all_of_them_can_be_offered():
    others = [f"c{n}" for n in range(MOST_NAMES - 1)]
    rows = [["Name", "Birthday", *others], ["Mira", "3/14", *(f"{c}{'x' * 70}" for c in others)]]
    (sheet,) = read_file("a.csv", "\n".join(map(",".join, rows)).encode()).sheets
    assert [column.label for column in sheet.names] == ["Name", *others]
    assert sum(len(column.cells[0]) for column in sheet.names) <= 200
