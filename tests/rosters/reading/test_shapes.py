"""Lists as fans keep them: with labels, under headings, in markup, and in shapes never foreseen."""

import csv
import json
import re
from pathlib import Path

import pytest

from bot.rosters.faults import Flaw
from bot.rosters.reading.draft import ColumnKind, ColumnQuestion, Remark
from bot.rosters.reading.outcome import outcome
from bot.rosters.reading.sources import read_file, read_paste
from tests.support.birthdays import found, from_file, from_paste, remarks, skipped, workbook

LISTS = Path(__file__).parents[2] / "fixtures" / "lists"
EXPECTED = list(csv.reader((LISTS / "expected.tsv").read_text("utf-8").splitlines(), "excel-tab"))
MIKU, RIN, LEN = ("Miku", 8, 31), ("Rin", 12, 27), ("Len", 12, 27)


@pytest.mark.parametrize(("name", "entries"), EXPECTED[1:], ids=lambda value: value[:24])
def test_each_sample_is_read_right_with_no_question(name, entries):
    data = (LISTS / name).read_bytes()
    draft = read_paste(data.decode()) if name.endswith(".paste") else read_file(name, data)
    assert draft.question is None
    assert "; ".join("{} {}/{}".format(*entry) for entry in found(outcome(draft))) == entries


@pytest.mark.parametrize(
    "record",
    [
        "Name: {name}|Series: Vocaloid|Date of birth: {date}|Debut: 1/2|",
        "誕生日：{date}|名前：{name}|",
        "【名前】{name}|【誕生日】{date}|【身長】158cm",
        "［名前］ {name}|＜誕生日＞{date}",
        "「名前」{name}|《誕生日》{date}",
        "・名前　{name}|・誕生日　{date}",
        "名前\t{name}|誕生日\t{date}",
        "名前|{name}|誕生日|{date}",
        "**Name:** {name}|**Birthday:** {date}|She sings.",
        "이름: {name}|생일: {date}",
        "姓名：{name}|生日：{date}",
        "■{name}|身長：158cm|誕生日：{date}|好きなもの：ネギ",
        "|{name}|誕生日 {month}月{day}日|身長 158cm",
        "{name}|She is the leader of {name}'s band|Birthday: {date}|",
        "{name}|声 - {name}の声優|誕生日：{date}|",
        "{name}|CV.Sato {day}|誕生日：{date}|",
        "Stage Name: {name}|Birth Name: Kim {name}|Birthday: {date}",
        "characters:|  # Season 1|  - name: {name}  # a singer|    birthday: {date}",
        "- name: {name}|  cv:|    name: Sato|  birthday: {date}",
        "{name}'s birthday: {date}",
        "{name} - Birthday: {date}",
        "{name} (Birthday: {date})",
        "【{name}】|誕生日：{date}",
        "|## {name}|A singer from Sapporo|- Birthday: {date}",
        "  - id: 1|    name: '{name}'|    birthday: '{date}'",
        "{name}:|  age: 16|  birthday: {date}",
        "- name: {name}|  birthday:|    month: {month}|    day: {day}",
        '[[people]]|name = "{name}"|birthday = "{date}"',
        "名前：{name}　身長：158cm　誕生日：{date}",
        "Name: {name}, Date of birth: {date}",
        '{{"name": "{name}", "birthday": "{date}"}}',
        "{{ name: '{name}', birthday: '{date}' }},",
        '{{|  "name": "{name}",|  "birthday": "{date}"|}},',
    ],
)
def test_records_with_labels_are_read_whatever_marks_the_labels(record):
    text = "\n".join(
        record.format(name=name, date=f"{month}/{day}", month=month, day=day).replace("|", "\n")
        for name, month, day in (MIKU, RIN)
    )
    for result in (from_paste(text), from_file(text, "list.txt")):
        assert (found(result), result.skipped) == ([MIKU, RIN], [])


@pytest.mark.parametrize(
    "text",
    [
        "Name: Miku|Birthday: 8/31|Name: Luka|Name: Rin|Birthday: 12/27",
        "Birthday: 8/31|Name: Miku|Name: Luka|Birthday: 12/27|Name: Rin",
    ],
)
def test_a_record_without_a_birthday_does_not_take_its_neighbours(text):
    result = from_paste(text.replace("|", "\n"))
    assert (found(result), skipped(result)) == ([MIKU, RIN], [(3, Flaw.NO_DATE)])


def test_a_plain_line_among_records_is_not_dropped_in_silence():
    result = from_paste("Name: Miku\nBirthday: 8/31\nRin 12/27\nName: Luka\nBirthday: 1/30")
    assert [(note.remark, note.rows) for note in result.notes] == [(Remark.LINES_LEFT_OUT, (3,))]


def test_a_profile_in_a_workbook_is_read_by_its_labels():
    rows = [["名前", "Miku"], ["誕生日", "8/31"], [], ["名前", "Rin"], ["誕生日", "12/27"]]
    assert found(from_file(workbook(list=rows), "list.xlsx")) == [MIKU, RIN]


@pytest.mark.parametrize(
    "value",
    [
        [{"name": "Miku", "birthday": "8/31"}, {"birthday": "12/27", "name": "Rin"}],
        {"version": 2, "data": [{"n": "Miku", "b": "08-31"}, {"n": "Rin", "b": "12-27"}]},
        {"a": [{"名前": "Miku", "月": 8, "日": 31}], "b": [{"名前": "Rin", "月": 12, "日": 27}]},
        {"Miku": {"birthday": [8, 31]}, "Rin": {"birthday": [12, 27]}},
        {"Miku": "8/31", "Rin": "12/27"},
        {"birthdays": {"Miku": "8/31", "Rin": "12/27"}},
        {"8/31": ["Miku"], "12/27": ["Rin"]},
        {"08-31": {"name": "Miku"}, "12-27": {"name": "Rin"}},
        [["Miku", "8/31"], ["Rin", "12/27"]],
        [
            {
                "name": {"en": name},
                "dob": {"year": None, "month": month, "day": day},
                "cv": {"name": "S"},
            }
            for name, month, day in (MIKU, RIN)
        ],
        [
            {"name": name, "bday": f"{month}/{day}", "songs": [{"name": "x", "date": "1/2"}]}
            for name, month, day in (MIKU, RIN)
        ],
        [
            {"date": "8/31", "characters": [{"name": "Miku"}]},
            {"date": "12/27", "characters": [{"name": "Rin"}]},
        ],
    ],
)
def test_json_is_read_however_its_objects_are_grouped(value):
    for result in (from_file(json.dumps(value), "a.json"), from_paste(json.dumps(value, indent=1))):
        assert found(result) == [MIKU, RIN]


@pytest.mark.parametrize(
    "text",
    [
        "8/31|Miku|12/27|Rin|Len",
        "My list|## August 31|- Miku|## December 27|- Rin|- Len",
        "推しの誕生日|■8月31日|Miku|■12月27日|Rin、Len",
        "My list||Aug 31:|Miku||Dec 27:|Rin|Len",
        "8月|8月31日|Miku|12月|12月27日|Rin|Len",
        "【8月】|31日 Miku|【12月】|27日：Rin、Len",
        "8月生まれ|・Miku（31日）|12月生まれ|・Rin 27日|・Len 27日",
        "# August|31. Miku|# December|27. Rin|27. Len",
        "August:|Miku - 31|December:|Rin - 27th|Len: 27",
        "8月（1人）|31日 Miku|12月のキャラ|27日 Rin|27日 Len",
        "August 2026|31 Miku|December - Turquoise|27 Rin|27 Len",
        "August (1)|31 Miku|December (2)|27 Rin|27 Len",
        "Aug|31st|Miku|Dec|27th|Rin|Len",
        "August|Miku 8/31|December|Rin 12/27|Len 12/27",
    ],
)
def test_names_under_a_date_or_a_month_get_it(text):
    assert found(from_paste(text.replace("|", "\n"))) == [MIKU, RIN, LEN]


@pytest.mark.parametrize("heading", ["【2月30日】", "【不明】", "【その他】"])
def test_a_heading_that_is_no_date_ends_the_one_before(heading):
    result = from_paste(f"【8月31日】\nMiku\n{heading}\nLuka\n【12月27日】\nRin\nLen")
    assert found(result) == [MIKU, RIN, LEN]
    assert any("Luka" in row.name for row in result.skipped)


@pytest.mark.parametrize("fact", ["25歳", "満25歳", "/ 25 years old", "age 25", "AB型 158cm"])
def test_a_fact_after_a_date_on_its_own_line_is_no_name(fact):
    result = from_paste(f"Miku\n2001年8月31日 {fact}\n\nRin\n2002年12月27日 {fact}")
    assert (found(result), result.skipped) == ([MIKU, RIN], [])


def test_a_numbered_list_under_a_month_has_no_days():
    assert found(from_paste("May\n1. Miku\n2. Rin")) == []


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("Miku|8/31|Rin|12/27|Thanks", 0),
        ("Miku|(8/31)|Rin|(12/27)|Kaito|Meiko", 0),
        ("My list|8/31|Miku|12/27|Rin", 1),
        ("みんなの太陽|Miku|誕生日：8/31||孤高の歌姫|Rin|誕生日：12/27", 1),
        ("Mine|Miku|歌姫|誕生日：8/31|Rin|妖精|誕生日：12/27", 0),
        ("Miku|Crypton|8/31|Rin|Kagamine|12/27", 0),
    ],
)
def test_where_a_date_could_belong_to_either_neighbour_the_owner_is_asked(text, column):
    draft = read_paste(text.replace("|", "\n"))
    assert found(outcome(draft.answered(draft.question, column))) == [MIKU, RIN]


@pytest.mark.parametrize(
    "marked",
    ["**Miku**", "*Miku*", "__Miku__", "_Miku_", "~~Miku~~", "`Miku`", "[Miku](https://a.test/1/2)",
     "[**Miku**](a_(b))", "![icon](a.png) Miku", "[[Miku]]", "[[Hatsune Miku|Miku]]",
     "'''[[Miku]]'''", "[https://a.test Miku]", "{{nihongo|Miku|ミク}}", "Miku<ref>1/2</ref>",
     "<b>Miku</b>", "Miku[1]", "Miku[note 2]", "<:a:123> Miku", ":cake: Miku",
     "Miku's birthday", "Miku’s Birthday (Vocaloid)", "Mikuの誕生日",
     "Miku的生日", "Miku 생일", "Miku의 생일", "Miku님 생일"],
)  # fmt: skip
@pytest.mark.parametrize(
    "shape", ["{} 8/31", "8/31: {}", "Name\tBirthday\n{}\t8/31", "名前：{}\n誕生日：8/31"]
)
def test_a_name_comes_out_clean_in_any_shape(marked, shape):
    assert found(from_paste(shape.format(marked))) == [MIKU]


@pytest.mark.parametrize(
    "name", ["snake_case_name", "*NSYNC", "Q*bert", "AT&T", "d'Artagnan's", "[Z]", "a<b"]
)
def test_what_only_looks_like_markup_stays(name):
    assert found(from_file(f"Name,Birthday\n{name},8/31")) == [(name, 8, 31)]


def test_a_wiki_table_may_have_a_cell_on_each_line():
    rows = (
        "{|",
        "! Name",
        "! Born",
        "|-",
        '| style="x" | [[A|Miku]]',
        "| {{Birth date|2007|8|31}}",
    )
    more = ("|-", "! scope=row | Rin", "| [[December 27]]", "|}")
    assert found(from_paste("\n".join((*rows, *more)))) == [MIKU, RIN]


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("A 3/10|B 3/10|C 3/10|D 4/5", Remark.ONE_DATE),
        ("Verjaardag 1/2|Verjaardag 3/4|Verjaardag 5/6", Remark.ONE_NAME),
        ("Miku 8/31|Rin 12/27|Birthday 1/2", Remark.NOT_NAMES),
        ('id="7" who="Miku" 8/31', Remark.NOT_NAMES),
        ("Vocaloid|Miku|8/31|Rin|12/27|One Piece|Zoro|11/11|Thanks", Remark.UNSURE_HEADINGS),
        ("8/31 Hatsune, Miku|12/27 Kagamine, Rin", Remark.UNSURE_PAIRS),
        ("小李 农历3月5日", Remark.NOT_NAMES),
        ("6月1日 Miku|6月2日 なし", Remark.NOT_NAMES),
        ('[{"name": "Miku", "birthday": "1999-08-30T15:00:00.000Z"}]', Remark.UTC_TIMES),
        ("Name,Birthday|Miku,2007-08-30T15:00:00+00:00", Remark.UTC_TIMES),
        ("Name,Birthday|Miku,2007-08-30 15:00:00 UTC", Remark.UTC_TIMES),
        ("Miku 2007-08-30 15:00:00Z", Remark.UTC_TIMES),
        ("Name,Birthday|Miku,8/30/2007 3:00 PM UTC", Remark.UTC_TIMES),
        ("Name,Birthday|Miku,2007-08-30t15:00:00z", Remark.UTC_TIMES),
        ("Name,Birthday|Miku,2007-08-30T15:00:00-00:00", Remark.UTC_TIMES),
    ],
)
def test_a_reading_that_looks_wrong_is_doubted(text, remark):
    assert remarks(from_paste(text.replace("|", "\n")))[0] is remark


def test_twins_are_no_cause_for_doubt():
    assert from_paste("Miku 8/31\nRin 12/27\nLen 12/27").notes == []


def test_days_under_a_misspelt_month_do_not_get_the_month_before():
    assert found(from_paste("August\n31 Miku\nDecmber\n27 Rin")) == [MIKU]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Birthday,Bio\nMiku,8/31,Birthday: August 31\nRin,12/27,Birthday: December 27",
        "| Name | Series | Birthday |\n|---|---|---|\n| Miku || 8/31 |\n| Rin | V | 12/27 |",
        "Member,Name,Birthday\nyes,Miku,8/31\nno,Rin,12/27",
        "Idol,Who,Birthday\nyes,Miku,8/31\nno,Rin,12/27",
        "Member,Nickname,Birthday\nyes,Miku,8/31\nno,Rin,12/27",
        "name,title,birthday\nmiku.png,Miku,8/31\nrin.png,Rin,12/27",
        "Name,Stage name,Birthday\nMiku,39,8/31\nRin,-,12/27",
        "名前,芸名,誕生日\nMiku,ミク,8/31\nRin,同左,12/27",
        "# name, birthday, age\n- name: Miku\n  birthday: 8/31\n- name: Rin\n  birthday: 12/27",
        (
            "# name, birthday\n- name: Miku\n  birthday: Aug 31, 2007\n"
            "- name: Rin\n  birthday: Dec 27, 2007"
        ),
        (
            "Name\tBirthday\tBio\nMiku\t8/31\tBirthday: August 31\n"
            "Rin\t12/27\tBirthday: December 27\nLen\nLuka"
        ),
        "名前、誕生日、身長\n名前：Miku\n誕生日：8月31日\n名前：Rin\n誕生日：12月27日",
        "name,character,birthday\nMiku,Peppy,8/31\nRin,Peppy,12/27",
        "Name,Birthday\nMiku,8/31\nRin,12/27\n\x1a",
        "||Miku|| 8/31\nHappy Birthday Rin! 12/27",
        "Mikuは8月31日生まれ\nRinは12月27日生まれ",
    ],
)
def test_what_resembles_another_shape_is_read_as_its_own(text):
    assert found(from_file(text, "list.txt")) == [MIKU, RIN]


def test_a_lone_name_that_looks_like_a_flag_is_a_name():
    assert found(from_file("Name,Series,Birthday\nN,Pokemon,8/31", "a.csv")) == [("N", 8, 31)]


def test_a_series_after_every_name_is_not_another_name():
    names = [name for name, *_ in found(from_paste("8/31 Miku, Vocaloid\n12/27 Rin, Vocaloid"))]
    assert names == ["Miku, Vocaloid", "Rin, Vocaloid"]


def test_names_in_hiragana_are_not_taken_for_readings():
    assert read_file("a.csv", "ひなた,ハイキュー,6/21\nさくら,NARUTO,3/28".encode()).question


def test_a_column_of_notes_keeps_no_year():
    text = "名前,誕生日,生年,Notes\nミク,8/31,昭和63年,born 1988\nリン,12/27,平成2年,b. 1990"
    for draft in (read_paste(text), read_paste("Miku 8/31 - b. 1988")):
        assert not re.search("63|88|90", str([column.cells for column in draft.sheets[0].names]))


@pytest.mark.parametrize("time", ["T00:00:00Z", " 00:00:00.000 UTC", "T15:00:00+09:00"])
def test_a_time_that_cannot_have_moved_the_day_is_no_cause_for_doubt(time):
    result = from_paste(f"Miku 2007-08-31{time}")
    assert (found(result), result.notes) == ([MIKU], [])


@pytest.mark.parametrize(
    ("cell", "name", "notes"),
    [
        ("Spider-Man 2099", "Spider-Man 2099", []),
        ("3年B組金八", "3年B組金八", []),
        ("昭6年うまれの人", "昭…年うまれの人", [Remark.NOT_NAMES]),
        ("Born in 1988", "Born in …", [Remark.PLACES]),
        ("平成3年うまれの人", "平成…年うまれの人", [Remark.NOT_NAMES]),
    ],
)
def test_another_column_keeps_no_year_of_birth_and_is_doubted_for_it(cell, name, notes):
    draft = read_file("a.csv", f"Name,Hero,Birthday\nMiku,{cell},8/31".encode("utf-8-sig"))
    result = outcome(draft.answered(ColumnQuestion(0, ColumnKind.NAMES), 1))
    assert (found(result), remarks(result)) == ([(name, 8, 31)], notes)
