import pytest

from feedspiders.config.load import config_from_mapping
from feedspiders.items import Entry

ENTRY = Entry(guid="1", title="Rust 2.0", summary='<a href="/python">Out &amp; about</a>', categories=("News", "Ads"))


@pytest.mark.parametrize(
    ("rules", "is_kept"),
    [
        ({}, True),
        ({"include": {"title": "(?i)rust"}}, True),
        ({"include": {"title": ["Go", "Rust"]}}, True),
        ({"include": {"title": "Rust", "author": "."}}, False),
        ({"include": {"description": "^Out & about$"}}, True),
        ({"include": {"description": "python"}}, False),
        ({"include": {"title": "Rust"}, "exclude": {"categories": "^Ads$", "url": "x"}}, False),
    ],
)
def test_entry_must_match_every_included_field_and_no_excluded_one(rules, is_kept):
    config = config_from_mapping({"channel": {"url": "https://site.test/"}, "filter": rules})
    assert config.filter.accepts(ENTRY) is is_kept
