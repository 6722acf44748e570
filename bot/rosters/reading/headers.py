"""Recognises what a column holds from its heading, or what a value is from its label."""

import re
import unicodedata
from enum import Enum, auto

from bot.rosters.date_forms import folded
from bot.rosters.dates import Order

Row = tuple[int, list[str]]
"""A row's number and its cells."""

_LONGEST_HEADING = 40
PLACEHOLDER = re.compile(
    r"(?i)[\W_ー]*|n/a|none|same|tba|unknown|なし|不[明詳]|未定|非公開|同[左上]"
)


class Role(Enum):
    STAGE_NAME = auto()
    NAME = auto()
    FAMILY_NAME = auto()
    GIVEN_NAME = auto()
    BIRTHDAY = auto()
    MONTH = auto()
    DAY = auto()
    SOME_NAME = auto()
    """A heading such as "Name (JP)", which ranks below a plain "Name"."""
    SOME_DATE = auto()
    ASIDE = auto()
    """A pronunciation, an end date or the like, which is used only if there is nothing else."""


DATE_ROLES = (Role.BIRTHDAY, Role.SOME_DATE, Role.MONTH, Role.DAY)
"""The roles of a column that may hold a birthday, or a part of one."""

_BIRTH = r"(?:birth(?:day|date)?|dob|bday|誕生日?|生年月日|生まれ|生|생일?)"
_BIRTHDAY = (
    r"birth(?:days?|dates?)?|date(?:of)?(?:birth|born)|dob|bday|born(?:on|date|day)?|お?誕生日"
    r"|たんじょうび|生年月日|バースデー|生まれ(?:た日)?|(?:誕生)?月日|出?生日|出生日期|생일|생년월일"
    r"|출생일|geburts(?:tag|datum)|anniversaire|datedenaissance|cumpleaños|fechadenacimiento"
    r"|aniversário|datadenascimento|compleanno|datadinascita|деньрождения|датарождения"
)
_NAME = (
    r"(?:full|display|character|chara?|member)?names?|characters?|chara|person|villager|idol|member"
    r"|お?名前|なまえ|氏名|姓名|名称|(?:キャラ(?:クター)?|アイドル|メンバー|人物|角色)名?|推し|이름|성명|멤버"
)
_HEADINGS = {
    Role.STAGE_NAME: r"stagename|芸名|활동명",
    Role.NAME: _NAME,
    Role.FAMILY_NAME: r"(?:last|family|sur|l)name|last|姓|氏|苗字|名字",
    Role.GIVEN_NAME: r"(?:first|given|fore|f)name|first|名|下の名前",
    Role.MONTH: rf"{_BIRTH}?(?:month|mm|[月월])|monthofbirth",
    Role.BIRTHDAY: rf"(?:{_BIRTHDAY})(?:[dmy]{{2,8}}|[年月日]{{2,3}})?",
    Role.DAY: rf"{_BIRTH}?(?:day|dd|[日일])|dayofbirth|日にち",
    Role.ASIDE: r".*(?:kana|yomi|ruby|romaji|reading|pinyin|かな|がな|カナ|ガナ|よみ|読み|拼音)"
    r"|end(?:s|date|time)?|dtend|終了日時?|(?:last)?(?:updated|created|modified)(?:at|on)?|更新日時?"
    r"|died|.*death.*|命日|没年月日",
    Role.SOME_DATE: r".*(?:birthday|birthdate|誕生日|生年月日).*"
    r"|(?:start)?dates?|日付|開始日|日期|날짜|when|datum|fecha",
    Role.SOME_NAME: r"(?:nick|real|birth|english|japanese)name|name(?:en|j[ap])|本名|subject|件名",
}
_QUALIFIED = {Role.SOME_NAME: _NAME, Role.SOME_DATE: _BIRTHDAY}
"""Headings that are followed by a remark in brackets, such as "Born (age)"."""
FIELD = (
    r"(?:birth|home)?(?:place|town|city|country|state|prefecture|year)(?:of\w+)?|bornin|location"
    r"|nationality|address|age|height|weight|blood(?:type)?|zodiac|(?:star)?sign|gender|species"
    r"|hobby|hobbies|(?:series|anime|show|franchise|group)(?:name|title)?|notes?|description|id"
    r"|element|出身[地校]?|出生地|生誕地|都道府県|国籍|住所|生年|年齢|身長|体重|血液型|星座|性別"
    r"|趣味|特技|作品名?|所属|グループ名?|備考|属性|誕生[花石]|출생지|출신|나이|키|혈액형"
    r"|籍贯|年龄|身高|血型"
)
"""The other fields of a profile, which hold neither the name nor the birthday."""


def is_other_field(heading: str) -> bool:
    return bool(re.fullmatch(FIELD, re.sub(r"\(.*\)|[\W_]", "", folded(heading))))


def role(heading: str) -> Role | None:
    if len(heading) > _LONGEST_HEADING:
        return None
    heading = unicodedata.normalize("NFKC", heading).casefold()
    letters, stem = re.sub(r"[\W_]", "", heading), re.sub(r"\(.*\)|[\W_]", "", heading)
    found = (role for role, known in _HEADINGS.items() if re.fullmatch(known, letters))
    qualified = (role for role, known in _QUALIFIED.items() if re.fullmatch(known, stem))
    return next(found, None) or next(qualified, None)


def stated_order(heading: str) -> Order:
    """The order in a heading such as "Birthday (DD/MM)"."""
    day_first = re.search(r"\bdd?[/.\-]mm?\b|日/月", heading, re.IGNORECASE)
    return Order.DAY_FIRST if day_first else Order.MONTH_FIRST


def is_heading(line: str) -> bool:
    """Whether a line of text is nothing but headings, such as "Name - Birthday"."""
    words = re.findall(r"\w+", line) if len(line) <= _LONGEST_HEADING else []
    return len(words) > 1 and all(map(role, words))
