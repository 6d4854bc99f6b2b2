"""The ways in which people write a day and a time, as patterns over lower-case English text."""

import re
from datetime import timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

_MONTH_NAMES = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?<![^\W\d])(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![^\W\d])"
)
_DAY = r"(?<![\d:])(?P<day>\d\d?)(?:st|nd|rd|th|er|º|°)?(?![\d:])"
_YEAR = r"(?P<year>(?:19|2[05])\d\d)"
_GAP = r"[ ,./-]{0,3}"
_NO_YEAR = r"(?![ ,./-]{0,3}\d{3})"
_NUMBER_STARTS = r"(?<!\d)(?<!\d[./-])"
_NUMBER_ENDS = r"(?![./]?\d)"

# With `first` and `second` for groups, a form does not say which is the day and which the month.
NUMERIC_DAY = re.compile(
    rf"{_NUMBER_STARTS}(?=\d\d?[./-] ?\d\d?[./-] ?\d{{4}}|\d\d?/|\d\d[.-]\d\d)(?<!v)"
    rf"(?P<first>\d\d?)(?P<sign>[./-]) ?(?P<second>\d\d?)(?P=sign) ?(?P<year>(?:19|2[05])?\d\d){_NUMBER_ENDS}"
)
DAYS_WITH_YEAR = (
    re.compile(rf"{_MONTH}{_GAP}{_DAY}(?: ?[-–] ?\d\d?(?!\d))?{_GAP}(?:{_YEAR}|['’](?P<short_year>\d\d)\b)"),
    re.compile(rf"{_DAY}{_GAP}(?:of )?{_MONTH}{_GAP}(?:{_YEAR}|['’]?(?P<short_year>\d\d)(?=$| \d\d:))"),
    re.compile(rf"{_NUMBER_STARTS}{_YEAR} ?[./年년-] ?(?P<month>\d\d?) ?[./月월-] ?(?P<day>\d\d?){_NUMBER_ENDS}"),
    NUMERIC_DAY,
    re.compile(rf"{_NUMBER_STARTS}{_YEAR}{_GAP}{_MONTH}{_GAP}{_DAY}"),
    re.compile(rf"{_MONTH} {_DAY} (?P<clock>\d\d:\d\d:\d\d(?: [a-z]{{3,4}}| [+-]\d{{4}})?) {_YEAR}"),
)
DAYS_WITHOUT_YEAR = (
    re.compile(rf"{_DAY}{_GAP}(?:of )?{_MONTH}{_NO_YEAR}"),
    re.compile(rf"{_MONTH}{_GAP}{_DAY}{_NO_YEAR}"),
    re.compile(r"(?<![\d年년])(?P<month>\d\d?) ?[月월] ?(?P<day>\d\d?) ?[日일号]"),
)
MONTHS = (
    re.compile(rf"{_MONTH}{_GAP}{_YEAR}(?!\d)"),
    re.compile(rf"{_YEAR} ?[年년] ?(?P<month>\d\d?) ?[月월]"),
)

_UNITS = {
    "s|secs?|seconds?": timedelta(seconds=1),
    "m|mins?|minutes?": timedelta(minutes=1),
    "h|hrs?|hours?": timedelta(hours=1),
    "d|days?": timedelta(days=1),
    "w|wks?|weeks?": timedelta(weeks=1),
    "mos?|months?": timedelta(days=30),
    "y|yrs?|years?": timedelta(days=365),
}
_AMOUNT = re.compile(rf"(?<![\w.])(\d{{1,3}} ?|an? |one |a few )(?:{'|'.join(f'({unit})' for unit in _UNITS)})\b")
TIME_AGO = re.compile(rf"(?:{_AMOUNT.pattern}\.?,? (?:and )?){{1,3}}ago(?![a-z])")
NAMED_DAY = re.compile(r"\b(?:just now|moments ago|today|yesterday)\b")

CLOCK = re.compile(
    r"(?<![\d:+])(?P<hour>[01]?\d|2[0-3])(?=[:h時时시] ?\d\d|(?:\.\d\d)? ?[ap]\.?m\b|\.\d\d uhr)"
    r"(?:[:.h時时시] ?(?P<minute>[0-5]\d))?(?::(?P<second>[0-5]\d)(?:[.,]\d+)?)?(?!\d)(?: ?(?P<half>[ap])\.?m\b\.?)?"
    # In "10:00-12:00" the second time is no offset.
    r"(?:(?: ?(?:gmt|utc) ?| |(?<=:\d\d:\d\d)|(?<=\d{3})|(?=\+))"
    r"(?P<sign>[+-])(?P<hours>0?\d|1[0-4]):?(?P<minutes>00|30|45)?(?![\d:]| ?[ap]m)| ?\(?(?P<zone>[a-z]{1,4})\b)?"
)
AFTERNOON = re.compile("下午|晚上|午後|오후")

_ZONE_HOURS = {
    "z": 0, "ut": 0, "utc": 0, "gmt": 0, "wet": 0, "west": 1, "bst": 1, "cet": 1, "mez": 1, "cest": 2, "mesz": 2,
    "eet": 2, "sast": 2, "eest": 3, "msk": 3, "ist": 5.5, "hkt": 8, "sgt": 8, "awst": 8, "jst": 9, "kst": 9,
    "aest": 10, "aedt": 11, "nzst": 12, "nzdt": 13, "brt": -3, "edt": -4, "est": -5, "cdt": -5, "cst": -6, "mdt": -6,
    "mst": -7, "pdt": -7, "pst": -8, "akdt": -8, "akst": -9, "hst": -10,
}  # fmt: skip
_ZONE_PLACES = {"et": "America/New_York", "ct": "America/Chicago", "mt": "America/Denver", "pt": "America/Los_Angeles"}

# Words that stand beside a date without making it part of a sentence.
_LABEL = re.compile(
    r"(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?|posted|published|updated|added|modified"
    r"|released|edited|created|last|date|on|at|in|about|[ap]m"
)
_WORD = re.compile(r"[^\W\d_]{2,}")
_SEPARATOR = re.compile(r"[|·•—–]| - ")


def month_number(month: str) -> int:
    return int(month) if month.isdigit() else _MONTH_NAMES.index(month[:3]) + 1


def time_ago(phrase: str) -> timedelta:
    """The length of "2 hours and 5 min ago"."""
    units = tuple(_UNITS.values())
    total = timedelta()
    for amount in _AMOUNT.finditer(phrase):
        count = int(amount[1]) if amount[1][0].isdigit() else 1
        total += count * next(unit for unit, name in zip(units, amount.groups()[1:], strict=True) if name)
    return total


def written_zone(clock: re.Match[str]) -> tzinfo | None:
    if clock["sign"]:
        offset = timedelta(hours=int(clock["hours"]), minutes=int(clock["minutes"] or 0))
        return timezone(offset if clock["sign"] == "+" else -offset)
    if clock["zone"] in _ZONE_HOURS:
        return timezone(timedelta(hours=_ZONE_HOURS[clock["zone"]]))
    return ZoneInfo(_ZONE_PLACES[clock["zone"]]) if clock["zone"] in _ZONE_PLACES else None


def words_around(match: re.Match[str]) -> int:
    """How many words share a phrase with a match, other than labels, weekdays and the time."""
    before = _SEPARATOR.split(match.string[: match.start()])[-1]
    after = _SEPARATOR.split(match.string[match.end() :])[0]
    return sum(not _LABEL.fullmatch(word) for word in _WORD.findall(CLOCK.sub(" ", f"{before} {after}")))
