import pytest

from bot.rosters.faults import Flaw
from bot.rosters.reading.draft import ColumnKind, ColumnQuestion, Remark
from bot.rosters.reading.outcome import outcome
from bot.rosters.reading.sources import read_paste
from tests.support.birthdays import found, from_paste, remarks, skipped

MIKU, RIN = ("Miku", 8, 31), ("Rin", 12, 27)


@pytest.mark.parametrize(
    "gap",
    [" ", "\t", ",", ", ", ";", ":", ": ", " - ", "-", " – ", " / ", " | ", "=", " -> ", "...",
     "　", "，", "、", "：", "／", "・", "→", "…", " ー ", "～", ""],
)  # fmt: skip
def test_any_separator_works_in_either_order(gap):
    result = from_paste(f"Miku{gap}8/31\n12月27日{gap}Rin")
    assert (found(result), result.skipped, result.notes) == ([MIKU, RIN], [], [])


@pytest.mark.parametrize(
    "bullets",
    ["- |- ", "-|-", "* |* ", "• |• ", "・|・", "●|★", "> |> ", "- [ ] |- [x] ", "①|②", "1. |2. ",
     "1.|2.", "1) |2) ", "(1)|(2)", "１．|２．", "1 |2 ", "1\t|2\t", "1: |2: ", "#1 |#2 ",
     "1、|2、", "No.9 |No.10 ", "1. |1. "],
)  # fmt: skip
def test_bullets_and_numbering_are_not_part_of_a_name(bullets):
    first, second = bullets.split("|")
    assert found(from_paste(f"{first}Miku 8/31\n{second}Rin 12/27")) == [MIKU, RIN]
    assert found(from_paste(f"{first}8/31 Miku\n{second}12/27 Rin")) == [MIKU, RIN]


@pytest.mark.parametrize(
    "name",
    ["2B", "9S", "A2", "02", "初音ミク", "March 7th", "三月", "三月なのか", "四月一日 君尋", "May",
     "April O'Neil", "Theresa May", "Android 18", "R2-D2", "C.C.", "Sammy Davis Jr.", "+Anima",
     "ルビー", "ＭＥＩＫＯ", "一二三", "モンキー・D・ルフィ", "Saber (Alter)", "Wednesday", "18号",
     "Re:Zero", "生田", "Cyborg 009", "Yay!", "@everyone", "???", "🐱", "Rasu 👩‍🔧", "Name", "月"],
)  # fmt: skip
@pytest.mark.parametrize("line", ["{} 6/15", "6/15 {}", "{}：6月15日", "1990-06-15, {}"])
def test_a_name_may_hold_digits_month_words_and_punctuation(name, line):
    assert found(from_paste(line.format(name))) == [(name, 6, 15)]


@pytest.mark.parametrize(
    ("line", "entry"),
    [
        ('"March 7th", March 7', ("March 7th", 3, 7)),
        ("March 7th 0615", ("March 7th", 6, 15)),
        ("Android 18 May 3", ("Android 18", 5, 3)),
        ("Android 18, May 13", ("Android 18", 5, 13)),
        ("Brian May 19 July 1947", ("Brian May", 7, 19)),
        ("Ranma 1/2: 4/5", ("Ranma 1/2", 4, 5)),
        ("健一二月三日", ("健一", 2, 3)),
        ("三月三月三日", ("三月", 3, 3)),
        ("2.3 Miku", ("Miku", 2, 3)),
        ("31. Aug Miku", MIKU),
        ("Miku (8/31)", MIKU),
        ("【8/31】Miku", MIKU),
        ("「Miku」8月31日生まれ", MIKU),
        ("**Miku** - August 31st, 2007", MIKU),
        ("Miku, Aug 31, 2007", MIKU),
        ("Miku 2007 8/31", MIKU),
        ("Miku 0831", MIKU),
        ("Miku 20070831", MIKU),
        ("Miku 平成19年8月31日(金)", MIKU),
        ("8月31日(金) Miku", MIKU),
        ("8/31 Miku (2007)", MIKU),
        ("8/31 Miku's birthday", MIKU),
        ("8月31日はMikuの誕生日", MIKU),
        ("Mikuの誕生日は8月31日", MIKU),
        ("Miku was born on 31 August 2007.", MIKU),
        ("名前：Miku　誕生日：8月31日", MIKU),
        ("Miku 🎂 8/31", MIKU),
    ],
)
def test_the_date_is_told_from_the_name(line, entry):
    assert found(from_paste(line)) == [entry]


@pytest.mark.parametrize(
    "text",
    [
        "Miku 8/31, Rin 12/27",
        "8/31 Miku、12/27 Rin",
        "Miku\n8/31\n\nRin\nDecember 27",
        "8月31日\nMiku\n12月27日\nRin",
        "名前：Miku\n誕生日：8月31日\n名前：Rin\n誕生日：12月27日",
        "Name - Birthday\nMiku - 8/31\nRin - 12/27",
        "名前\t年齢\t誕生日\nMiku\t16\t8/31\nRin\t14\t12/27",
        "| Name | Birthday |\n|---|:-:|\n| Miku | 8/31 |\n| Rin | 12/27 |",
        "```\nMiku 8/31\nRin 12/27\n```",
        "名前　年齢　誕生日\nMiku　16　8/31\nRin　14　12/27",
        "Name, Birthday\nMiku 8/31\nRin 12/27",
        "Miku,8,31\nRin,12,27",
        "1. Miku, Aug 31, 2007\n2. Rin, Dec 27, 2007",
        "Miku, Aug 31, 2007\nDec 27, 2007, Rin",
        '"Miku","8/31"\n"Rin","12/27"',
    ],
)
def test_other_layouts_of_a_list_read_the_same(text):
    result = from_paste(text)
    assert (found(result), result.skipped) == ([MIKU, RIN], [])


def test_days_that_count_up_are_not_numbering():
    assert found(from_paste("1 May Miku\n2 May Rin")) == [("Miku", 5, 1), ("Rin", 5, 2)]
    assert found(from_paste("1.2 Miku\n2.3 Rin")) == [("Miku", 1, 2), ("Rin", 2, 3)]


def test_the_other_lines_say_which_end_is_the_name():
    assert found(from_paste("Aug 31 Miku\nApril 3 March 7th"))[1] == ("March 7th", 4, 3)
    alone = from_paste("March 7th April 3")
    assert (found(alone), remarks(alone)) == ([("March 7th", 4, 3)], [Remark.NAME_FIRST])


def test_words_after_the_date_are_left_out_with_a_note():
    result = from_paste("Miku 8/31 likes leeks\nRin 12/27")
    assert (found(result), result.notes[0].rows) == ([MIKU, RIN], (1,))


@pytest.mark.parametrize(
    ("line", "flaw"),
    [
        ("My favourites 2024", Flaw.NO_DATE),
        ("Len", Flaw.NO_DATE),
        ("Len 12月", Flaw.NO_DAY),
        ("Len 2/30", Flaw.NO_SUCH_DAY),
        ("March 7th 2/30", Flaw.NO_SUCH_DAY),
        ("Len 111", Flaw.AMBIGUOUS),
        ("1990年12月27日", Flaw.NO_NAME),
        ("Len 12/27 Luka 1/30", Flaw.TWO_DATES),
        ("Len Dec 27 Luka Jan 30", Flaw.TWO_DATES),
        ("Android 18 May 13", Flaw.TWO_DATES),
        ("Last updated: 2024-01-05", Flaw.NOT_A_BIRTHDAY),
        ("2024年1月5日現在", Flaw.NOT_A_BIRTHDAY),
        ("x" * 81 + " 1/2", Flaw.LONG_NAME),
    ],
)
def test_a_line_that_cannot_be_read_is_reported_by_number(line, flaw):
    result = from_paste(f"Miku 8/31\n\n{line}\nRin 12/27")
    assert (found(result), skipped(result)) == ([MIKU, RIN], [(3, flaw)])


def test_a_typed_line_that_only_works_in_the_other_order_is_read_so_with_a_note():
    result = from_paste("Miku 8/31\nRin 27/12")
    assert (found(result), remarks(result)) == ([MIKU, RIN], [Remark.OWN_ORDER])


def test_cells_copied_from_a_spreadsheet_keep_their_columns():
    draft = read_paste("Vocaloid\tMiku\t8/31\n\tRin\t12/27\n\tLen\t12/27")
    assert found(outcome(draft.answered(draft.question, 1)))[:2] == [MIKU, RIN]


@pytest.mark.parametrize("filler", [".", "-", " -", "*", "座"])
def test_a_long_run_of_one_character_does_not_stall_the_patterns(filler):
    name = f"a{filler * 38}b"
    assert found(from_paste(f"{name} 8/31\n12/27{filler * 70}x"))[0] == (name, 8, 31)


def test_one_odd_line_never_turns_the_others_round_but_they_can_be():
    draft = read_paste("Ace 8/11\nRin 27/12")
    assumed = outcome(draft)
    assert (found(assumed), remarks(assumed)) == ([("Ace", 8, 11), RIN], [Remark.OWN_ORDER])
    assert found(outcome(draft, *assumed.other_orders)) == [("Ace", 11, 8), RIN]


def test_a_paste_that_settles_on_day_first_can_still_be_read_month_first():
    draft = read_paste("Ace 8/11\nMiku 31/8\nRin 27/12")
    settled = outcome(draft)
    assert found(settled) == [("Ace", 11, 8), MIKU, RIN]
    assert found(outcome(draft, *settled.other_orders)) == [("Ace", 8, 11), MIKU, RIN]


@pytest.mark.parametrize(
    "line", ["6/21日向", "6月21 日向", "6月21日日向", "6/21日 日向", "日向6/21日"]
)
def test_a_name_that_begins_with_the_word_for_day_keeps_it(line):
    assert found(from_paste(line)) == [("日向", 6, 21)]


@pytest.mark.parametrize(
    "line",
    [
        "12/27 Rin、Len",
        "12月27日：Rin，Len",
        "Dec 27 - Rin, Len",
        "Dec 27: Rin & Len",
        "Rin、Len 12/27",
    ],
)
def test_several_names_may_share_a_date(line):
    result = from_paste(line)
    assert (found(result), remarks(result)) == ([RIN, ("Len", 12, 27)], [Remark.SEVERAL_NAMES])


@pytest.mark.parametrize("name", ["Sammy Davis, Jr.", "Saber (Alter, Santa)", '"Kagamine, Rin"'])
def test_a_comma_within_one_name_does_not_make_two(name):
    assert found(from_paste(f"12/8 {name}")) == [(name.strip('"'), 12, 8)]


@pytest.mark.parametrize(
    "line",
    [
        "{}（よみ がな、2007年{m}月{d}日 - ）",
        "{}（よみ、1907年〈明治40年〉{m}月{d}日[1] - 1990年1月2日）は、日本の歌手、声優。",
        "{} (born {month} {d}, 2007) is a singer.",
        "{} (Japanese: 歌, born {d} {month} 2007) is a singer, who began on May 3, 2019.",
        "{} ({month} {d}, 1907 – April 18, 1990) was a singer.",
        "{}\t(2007-{m:02}-{d}) {month} {d}, 2007 (age 19)\tTeam A",
        "{}\t(2007-{m:02}-{d}) 2007年{m}月{d}日（19歳）",
        "{}\t{month} {d}, 2007 (2007-{m:02}-{d}) (age 19)",
    ],
)
def test_opening_lines_and_table_cells_from_wikipedia_are_read(line):
    miku = line.format("Miku", m=8, d=31, month="August")
    result = from_paste(miku + "\n" + line.format("Rin", m=12, d=27, month="December"))
    assert (found(result), result.notes) == ([MIKU, RIN], [])


def test_a_plain_paste_has_no_columns_to_choose_from():
    (sheet,) = read_paste("Miku 8/31 teal\nRin 12/27 orange").sheets
    assert (len(sheet.names), len(sheet.dates)) == (1, 1)


def test_the_words_after_a_date_can_be_chosen_if_those_before_it_are_doubted():
    draft = read_paste("Vocaloid 8/31 Miku\nVocaloid 12/27 Rin")
    assert found(outcome(draft.answered(ColumnQuestion(0, ColumnKind.NAMES), 1))) == [MIKU, RIN]
