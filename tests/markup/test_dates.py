from datetime import UTC, datetime, timedelta, timezone
from email.utils import format_datetime
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedspiders.markup.dates import DateReader
from feedspiders.markup.tree import parse_html

NOW = datetime(2026, 3, 15, 12, 0, tzinfo=UTC)


def read(text, *arguments, pattern=None, **options):
    moment = DateReader(NOW, *arguments, **options).read(text, pattern)
    return moment and moment.isoformat().removesuffix("+00:00").removesuffix("T00:00:00")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2026-03-04T10:20:30.123Z", "2026-03-04T10:20:30"),
        ("2026-03-04 10:20:30 +0100", "2026-03-04T10:20:30+01:00"),
        ("20260304", "2026-03-04"),
        ("1772619630", "2026-03-04T10:20:30"),
        ("1772619630000", "2026-03-04T10:20:30"),
        ("/Date(1772619630000)/", "2026-03-04T10:20:30"),
        ("Wed, 04 Mar 2026 10:20:30 EST", "2026-03-04T10:20:30-05:00"),
        ("Wed Mar 04 10:20:30 +0000 2026", "2026-03-04T10:20:30"),
        ("Posted on March 4th, 2026 at 3:05 p.m. by the desk", "2026-03-04T15:05:00"),
        ("12:10 AM ET, Jul 4, 2025", "2025-07-04T00:10:00-04:00"),
        ("the 4th of March 2026", "2026-03-04"),
        ("NewsMar 4, 2026Read more", "2026-03-04"),
        ("Sept. 4 '25", "2025-09-04"),
        ("March 4-6, 2026", "2026-03-04"),
        ("4 March 2026, 10:00-12:00", "2026-03-04T10:00:00"),
        ("04.03.2026", "2026-03-04"),
        ("12/25/2025", "2025-12-25"),
        ("2026/3/4", "2026-03-04"),
        ("2026年3月4日 下午3:05", "2026-03-04T15:05:00"),
        ("March 2026", "2026-03-01"),
        ("Updated 3 hours ago", "2026-03-15T09:00:00"),
        ("1 day and 2 hrs ago", "2026-03-14T10:00:00"),
        ("5 mins ago5 mins ago", "2026-03-15T11:55:00"),
        ("a week ago", "2026-03-08T12:00:00"),
        ("Yesterday at 9:30", "2026-03-14T09:30:00"),
    ],
)
def test_common_forms_are_read(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("de-AT", "Veröffentlicht am 4. März 2026, 10:20 Uhr", "2026-03-04T10:20:00"),
        ("de", "vor 2 Tagen", "2026-03-13T12:00:00"),
        ("de", "gestern", "2026-03-14T12:00:00"),
        ("de", "October 4, 2025", "2025-10-04"),
        ("fr", "1er février 2026 à 10h20", "2026-02-01T10:20:00"),
        ("es", "4 de enero de 2026", "2026-01-04"),
        ("pt_BR", "há 3 horas", "2026-03-15T09:00:00"),
        ("ru", "4 марта 2026 г.", "2026-03-04"),
        ("no", "4. desember 2025", "2025-12-04"),
        ("th", "4 มีนาคม 2569", "2026-03-04"),
        ("ja", "3日前", "2026-03-12T12:00:00"),
        ("zz", "4 March 2026", "2026-03-04"),
    ],
)
def test_other_languages_are_read_beside_english(language, text, expected):
    assert read(text, UTC, [language]) == expected


@pytest.mark.parametrize(
    "text",
    [
        "", "12", "5 min", "5 min read", "2026", "v1.12.25", "10.20.30.40", "$12.50", "Feb 31, 2026", "2026-13-01",
        "0001-01-01T00:00:00Z", "May", "Read today's stories", "Why 3 may be the best number of oars for a boat",
    ],
)  # fmt: skip
@pytest.mark.parametrize("language", ["en", "de"])
def test_non_date_gives_no_date(text, language):
    assert read(text, UTC, [language]) is None


@pytest.mark.parametrize(
    ("text", "expected"), [("Mar 15", "2026-03-15"), ("Dec 30", "2025-12-30"), ("29 February", "2024-02-29")]
)
def test_date_without_year_is_never_in_the_future(text, expected):
    assert read(text) == expected


def test_ambiguous_date_follows_the_page_then_the_setting_then_puts_the_day_first():
    assert read("03/04/2026") == "2026-04-03"
    assert read("03/04/2026", month_first=True) == "2026-03-04"
    assert read("03/04/2026", root=parse_html("<p>12/25/2025")) == "2026-03-04"
    assert read("03/04/2026", month_first=True, root=parse_html("<p>25/12/2025")) == "2026-04-03"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2025-07-01 10:00", "2025-07-01T10:00:00+02:00"),
        ("2025-07-01T10:00-04:00", "2025-07-01T10:00:00-04:00"),
        ("30 March 2025 02:30", "2025-03-30T02:30:00+01:00"),
        ("26 October 2025 02:30", "2025-10-26T02:30:00+01:00"),
    ],
)
def test_time_zone_applies_where_no_offset_is_written(text, expected):
    assert read(text, "Europe/Berlin") == expected


def test_pattern_replaces_guessing():
    assert read("26.03.04", pattern="%y.%m.%d") == "2026-03-04"
    assert read("12|30", pattern="%m|%d") == "2025-12-30"
    assert read("4 March 2026", pattern="%y.%m.%d") is None


@given(
    st.datetimes(datetime(1971, 1, 1), datetime(2035, 1, 1)),  # noqa: DTZ001 (Hypothesis takes naive bounds)
    st.integers(-24, 28),
)
def test_written_moment_is_read_back(naive, half_hours):
    moment = naive.replace(microsecond=0, fold=0, tzinfo=timezone(timedelta(minutes=30 * half_hours)))
    styles = ("%B %d, %Y %I:%M:%S %p %z", "%d.%m.%Y %H:%M:%S %z", "%a %d %b %Y, %H:%M:%S GMT%z", "%Y/%m/%d %H:%M:%S%z")
    for text in (moment.isoformat(), format_datetime(moment), *map(moment.strftime, styles)):
        assert read(text) == moment.isoformat().removesuffix("+00:00").removesuffix("T00:00:00"), text


PIECES = (
    *"0123456789 ./-:,+T年月日٣²İſ\x00\ud800", "00", "12", "29", "31", "99", "2026", "2569", "9999", "feb", "March",
    "März", " ago", " vor ", " years", "h", "pm", " et", "Z", "today", "gestern", "2026-03-04", "10:20", "/Date(",
)  # fmt: skip


@pytest.mark.parametrize(("languages", "rounds"), [((), 4000), (("de",), 700), (("zh", "ar"), 300)])
def test_any_text_gives_a_plausible_moment_or_none(languages, rounds):
    random = Random(1)
    reader = DateReader(NOW, "America/New_York", languages)
    moments = [reader.read("".join(random.choices(PIECES, k=random.randint(1, 9)))) for _ in range(rounds)]
    found = list(filter(None, moments))
    assert found
    assert all(moment.utcoffset() is not None and 1900 <= moment.year < 2100 for moment in found)
