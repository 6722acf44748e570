"""JSON and YAML: the shapes that they take, their syntax errors, and what only resembles them."""

from pathlib import Path

import pytest

from bot.rosters.faults import Flaw, Reason, Refused
from bot.rosters.reading.outcome import outcome
from bot.rosters.reading.sources import read_file, read_paste
from tests.support.birthdays import found, from_file, from_paste, skipped

MIKU, RIN = ("Miku", 8, 31), ("Rin", 12, 27)


def lines(text):
    return text.replace("¶", "\n")


def refusal(text, filename):
    with pytest.raises(Refused) as refused:
        read_file(filename, lines(text).encode()) if filename else read_paste(lines(text))
    return refused.value


@pytest.mark.parametrize(
    "text",
    [
        '- name: Miku¶  date: "08/31"¶- name: Rin¶  date: 1227',
        "-¶  name: Miku¶  born: 2007-08-31¶-¶  name: Rin¶  born: 2007-12-27",
        "- {name: Miku, birthday: 8/31}¶- {name: Rin, birthday: 12/27}",
        "[{'name': 'Miku', 'birthday': '8/31'}, {'name': 'Rin', 'birthday': '12/27'},]",
        "title: Mine¶date: 2024-01-05¶list:¶- name: Miku¶  b: 8/31¶- name: Rin¶  b: 12/27",
        "c1:¶  name: {en: Miku}¶  birthday: 8/31¶c2:¶  name: {en: Rin}¶  birthday: 12/27",
        "1:¶  who: Miku¶  when: Aug 31¶2:¶  who: Rin¶  when: Dec 27",
        "Miku:¶  month: 8¶  day: 31¶Rin:¶  month: 12¶  day: 27",
        "Miku:¶  - age: 16¶  - birthday: 8/31¶Rin:¶  - age: 14¶  - birthday: 12/27",
        "Miku: 8/31¶Rin: 12/27",
        "- name:\xa0Miku¶\xa0 date: 8/31¶- name:\xa0Rin¶\xa0 date: 12/27",
        "data:¶  updated: 2024-01-05¶  list: [{name: Miku, date: 8/31}, {name: Rin, date: 12/27}]",
        "- {title: A, version: 1.2, items: [{name: Miku, date: 8/31}, {name: Rin, date: 12/27}]}",
        "- {name: A, date: 7/1, all: [{name: Miku, date: 8/31}, {name: Rin, date: 12/27}]}",
        "result: {generated: 2024-01-05, birthdays: {Miku: 8/31, Rin: 12/27}}",
        "{name: Mine, date: 2024-01-05, birthdays: {Miku: 8/31, Rin: 12/27}}",
        "data: {updated: 2024-01-05, rows: [[Miku, 8/31], [Rin, 12/27]]}",
        "data: {date: 2024-01-05, all: [{name: Miku, date: 0831}, {name: Rin, date: 1227}]}",
        "{作成日: 2024-01-05, 一覧: {Miku: 8/31, Rin: 12/27}}",
        "meta: {generated: 2024-01-05}¶all: [{name: Miku, date: 8/31}, {name: Rin, date: 12/27}]",
        "{Miku: 8/31, Twins: {Rin: 12/27}}",
        "{A: {Miku: {born: 8/31}, Luka: {age: 20}}, B: {Rin: {born: 12/27}}}",
        "- {name: Miku, date: 8/31, songs: [{title: A, date: 1/2}]}¶- {name: Rin, date: 12/27}",
        "- name: Miku¶  born: 8/31 #2007¶- name: Rin¶  born: 12月27日 #2007",
        "# Miku¶- Birthday: 8/31¶  CV: Saki Fujita¶# Rin¶- Birthday: 12/27¶  CV: Asami Shimoda",
        "- Miku: 8/31¶- Rin 12/27",
        "- [Miku, 8/31]¶- [Rin, 12/27]",
        "- {name: Miku, names: [a, b], born: 8/31}¶- {name: Rin, member: [c], born: 12/27}",
        "- {date: 8/31, names: [Miku]}¶- {date: 12/27, names: [Rin]}",
        "Miku: [8, 31]¶Rin: [12, 27]",
        "birthdays:¶  Miku: 8/31¶  Rin: 12/27",
        "8/31: Miku¶12/27: [Rin, Rin]",
        "8/31:¶  - Miku¶12/27:¶  - Rin",
        "August:¶  31: Miku¶December:¶  27: Rin",
        "- Miku 8/31¶- Rin 12/27",
        "---¶name: Miku¶birthday: 8/31¶---¶name: Rin¶birthday: 12/27¶...",
        "name: Miku¶birthday: 8/31¶name: Rin¶birthday: 12/27",
        (
            "- name: Miku # 1/2¶  bio: |¶    name: X¶    birthday: 3/4¶  birthday: 8/31¶"
            "- name: >¶    Rin¶  bio: x¶  birthday: 12/27"
        ),
        "- &a¶  name: Miku¶  birthday: 8/31¶- <<: *a¶  name: Rin¶  birthday: 12/27",
        "- &a¶  name: Miku¶  self: *a¶  birthday: 8/31¶- name: Rin¶  birthday: 12/27",
        "8:¶  31: [Miku]¶12:¶  27: [Rin, Rin]",
        "Aug: [{name: Miku, day: 31}]¶Dec: [{name: Rin, day: 27}]",
        "- month: 8¶  all: [{name: Miku, day: 31}]¶- month: 12¶  all: [{name: Rin, day: 27}]",
        "Miku:¶  born: 8/31¶  likes: Leeks¶Rin:¶  born: 12/27¶  likes: Oranges",
        "characters: {a: {name: Miku, born: 8/31}, b: {name: Rin, born: 12/27}}",
        "- {id: 1, info: {name: Miku, born: 8/31}}¶- {name: Rin, info: {born: 12/27}, x: [{}]}",
        "- {who: Miku, date: 8/31, roles: [{id: 1, x: a}]}¶- {who: Rin, date: 12/27}",
        "- {name: Miku, born: {ja: 8月31日}}¶- {name: Rin, born: {ja: 12月27日}}",
        "- name: Band¶  members:¶  - name: Miku¶    born: 8/31¶  - name: Rin¶    born: 12/27",
        (
            "- name: Miku¶  data:¶  - {label: Birthday, value: 8/31}¶  - {label: Age, value: 16}¶"
            "- name: Rin¶  data:¶  - {label: Birthday, value: 12/27}"
        ),
    ],
)
def test_yaml_reads_the_same_in_a_file_of_any_name_and_in_a_paste(text):
    text = lines(text)
    files = (from_file(text, "a.yml"), from_file(text.replace("\n", "\r\n"), "a.txt"))
    for result in (*files, from_paste(text), from_paste(f"```yaml\n{text}\n```")):
        assert found(result) == [MIKU, RIN]


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ('["Miku 8/31", "12月27日 Rin"]', [MIKU, RIN]),
        ('{"Miku": "8/31", "Rin": "12/27", "Day": "1/2"}', [MIKU, RIN, ("Day", 1, 2)]),
        ('{"name": "Mine", "birthdays": {"a": "8/31", "b": "1/2"}}', [("a", 8, 31), ("b", 1, 2)]),
        ('{"March 7th": "3/7", "Miku": "8/31", "Rin": "12/27"}', [("March 7th", 3, 7), MIKU, RIN]),
        (
            '{"name": "Miku", "dob": "8/31", "friends": [{"name": "Rin", "dob": "12/27"}]}',
            [MIKU, RIN],
        ),
        ('{"name": {"given": "ミク", "family": "初音"}, "dob": "8/31"}', [("初音 ミク", 8, 31)]),
        ('{"name": {"family": "Holt", "given": "Mira"}, "dob": "3/14"}', [("Mira Holt", 3, 14)]),
    ],
)
def test_everyone_in_a_document_is_found_with_their_whole_name(text, entries):
    assert found(from_file(text, "a.json")) == entries


def test_ids_are_offered_after_the_fields_that_hold_names():
    sample = Path(__file__).parents[2] / "fixtures" / "lists" / "26-keyed-blocks.yml"
    draft = read_file(sample.name, sample.read_bytes())
    assert [column.label for column in draft.sheets[0].names[:2]] == ["human_name", "hero_name"]
    entries = [("赤井みお", 4, 19), ("青木りく", 8, 23), ("緑川すず", 12, 6)]
    assert found(outcome(draft.answered(draft.question, 0))) == entries


def test_a_list_under_front_matter_is_read():
    text = lines("---¶title: Mine¶date: 2024-01-05¶tags: [a, b]¶---¶- Miku 8/31¶- Rin 12/27")
    assert found(from_file(text, "a.md"))[-2:] == [MIKU, RIN]


def test_a_name_in_two_languages_is_asked_about():
    draft = read_file("a.yml", "- name: {ja: ミク, en: Miku}\n  birthday: 8/31".encode())
    assert found(outcome(draft.answered(draft.question, 1))) == [MIKU]


@pytest.mark.parametrize(
    "name", ["No", "on", "007", "1.10", "Null", '"null"', "Android #18", "&TEAM K"]
)
def test_a_yaml_scalar_stays_as_it_was_written(name):
    result = from_file(f"- name: {name}\n  birthday: 8.10", "a.yaml")
    assert found(result) == [(name.strip('"'), 8, 10)]


@pytest.mark.parametrize("null", ["", "~", "null"])
def test_null_is_blank(null):
    text = f"- {{name: Miku, born: 8/31}}\n- name: {null}\n  born: 1/2\n- name: A\n  born: {null}"
    assert skipped(from_file(text, "a.yml")) == [(2, Flaw.NO_NAME), (3, Flaw.NO_DATE)]


def test_a_merge_gives_the_fields_that_a_record_lacks():
    result = from_file("- &a {name: Rin, birthday: 12/27}\n- {name: Len, <<: [*a]}", "a.yml")
    assert found(result) == [RIN, ("Len", 12, 27)]


@pytest.mark.parametrize(
    ("text", "filename"),
    [
        ("Rin: 12/27¶Miku: 8/31¶Rin: 8/10", "a.yml"),
        ("Rin:¶  born: 12/27¶Miku:¶  born: 8/31¶Rin:¶  born: 8/10", "a.yml"),
        ('{"Rin": "12/27", "Miku": "8/31", "Rin": 8.10}', "a.json"),
    ],
)
def test_a_repeated_key_keeps_both_entries(text, filename):
    assert found(from_file(lines(text), filename)) == [RIN, MIKU, ("Rin", 8, 10)]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Team #Leek: 8/31¶Rin: 12/27", "Team #Leek"),
        ("- Team #Leek: 8/31¶- Rin: 12/27", "Team #Leek"),
        ("- Name: Team #Leek¶  Born: 8/31¶- Name: Rin¶  Born: 12/27", "Team #Leek"),
        ("- Name: Re: Zero¶  Born: 8/31¶- Name: Rin¶  Born: 12/27", "Re: Zero"),
        ("- name: Miku¶  date: 8/31¶- name: Rin¶ date: 12/27", "Miku"),
        ("- who: Miku¶when: 8/31¶- who: Rin¶   when: 12/27", "Miku"),
        ('[{name:"Miku",birthday:"8/31"},¶{name:"Rin",birthday:"12/27"}]', "Miku"),
        ("[{'name':'Miku','date':'8/31'},{'name':'Rin','date':'12/27'},]", "Miku"),
        ("- Vocaloid:¶  - Miku: 8/31¶  - Rin 12/27", "Miku"),
        ("## Miku¶  From: A¶  Birthday: 8/31¶## Rin¶  From: B¶  Birthday: 12/27", "Miku"),
        ("days = {¶  'Miku': '8/31',¶  'Rin': '12/27',¶}", "Miku"),
        ("[Vocaloid] Miku 8/31¶Rin [12/27]", "[Vocaloid] Miku"),
        ('["Oshi" list]¶Miku 8/31¶Rin 12/27', "Miku"),
        ("[[Miku]] 8/31¶[[Rin]] [[December 27]]", "Miku"),
    ],
)
def test_typed_lines_are_not_taken_for_yaml_or_json(text, name):
    assert found(from_paste(lines(text))) == [(name, 8, 31), RIN]


@pytest.mark.parametrize(
    ("text", "filename", "line", "problem"),
    [
        ('[¶{"name": "A", "born": "1/2"},¶]', "a.json", 2, "trailing comma"),
        ('```json¶{"A": "1/2",¶"B": "3/4",¶}¶```', "", 3, "trailing comma"),
        ('// Mine¶[{"name": "A", "born": "1/2"}]', "a.json", 1, "comment"),
        ('{"A": "1/2",¶/* x */ "B": "3/4"}', "a.txt", 2, "comment"),
        ('# Mine¶[{"name": "A", "born": "1/2"}]', "a.json", 1, "comment"),
        ("[¶{'name':'A','born':'1/2'}]", "a.json", 2, "double quotes"),
        ('[{name:"A",born:"1/2"}]', "a.json", 1, "double quotes"),
        ('[{"A" "1/2"}]', "", 1, "':'"),
        ('{"A": "1/2"¶"B": "3/4"}', "", 2, "','"),
        ('[{"name": "A",¶"born": "1/2"}¶', "a.json", 2, "end of stream"),
        ('{"A": "1/2"}¶{"B" "3/4"}', "a.jsonl", 2, "':'"),
        ("- name: A¶\tborn: 1/2", "a.yml", 2, "tab"),
        ("- name: A¶  born: 1/2¶- name: Re: Zero", "a.yml", 3, "mapping values"),
        ('- name: "A¶  born: 1/2¶', "a.yaml", 1, "end of stream"),
        ("- born: 1/2¶  name: *NSYNC", "a.yml", 2, "alias"),
        ("- born: 1/2¶  name: !%ED%A0%80 A", "a.yml", 2, "escape"),
    ],
)
def test_a_syntax_error_is_named_with_its_line(text, filename, line, problem):
    refused = refusal(text, filename)
    assert (refused.reason, refused.line) == (Reason.BAD_SYNTAX, line)
    assert problem in refused.problem


LAUGHS = "a0: &a0 [x, x]¶" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]¶" for n in range(40))


@pytest.mark.parametrize(
    ("text", "filename"),
    [(LAUGHS, "a.yml"), ("{a: " * 1000, ""), ("[" * 500, "a.yml"), ('{"a":' * 50_000, "a.json")],
    ids=["aliases", "paste", "yaml", "json"],
)
def test_runaway_aliases_and_nesting_are_refused(text, filename):
    assert refusal(text, filename).reason is Reason.TOO_NESTED


def test_an_alias_costs_as_much_as_the_text_that_it_repeats():
    text = f"a: &a {'1 ' * 140}¶b: [x, {'*a, ' * 200}]"
    assert refusal(text, "").reason is Reason.TOO_NESTED


@pytest.mark.parametrize(
    "fields",
    [
        '[["Age", "16"], ["Birthday", "%s"]]',
        '[{"name": "Birthday", "value": "%s", "inline": true}, {"name": "Debut", "value": "1/2"}]',
    ],
)
def test_a_profile_may_be_a_list_of_labelled_pairs(fields):
    people = [("Miku", "8/31"), ("Rin", "12/27")]
    records = (f'{{"title": "{name}", "fields": {fields % date}}}' for name, date in people)
    assert found(from_file(f"[{','.join(records)}]", "a.json")) == [MIKU, RIN]


def test_names_that_share_a_date_in_a_yaml_file_are_separate_entries():
    read = from_file("8/31: Miku\n12/27: Rin, Len", "a.yml")
    assert found(read) == [MIKU, RIN, ("Len", 12, 27)]
