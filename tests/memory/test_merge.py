from dataclasses import replace
from datetime import UTC, datetime, timedelta

from hypothesis import given
from hypothesis import strategies as st

from feedspiders.config.load import config_from_mapping
from feedspiders.items import Channel, Entry, Feed
from feedspiders.memory.merge import merge
from feedspiders.memory.schedule import rest_after
from feedspiders.state.records import History

START = datetime(2027, 1, 1, tzinfo=UTC)
SITE = "https://news.test"


class Memory:
    def __init__(self, max_items=100, **selectors):
        fields = {"items": {"selector": "li"}, "title": {"selector": "a"}, **selectors}
        self.config = config_from_mapping(
            {"channel": {"url": SITE}, "selectors": fields, "history": {"max_items": max_items}}
        )
        self.history, self.gone = None, {}

    def see(self, *entries):
        merged = merge(self.config, entries, self.history, lambda traces: list(self.gone.values()), None)
        entries, traces = zip(*merged.items, strict=True)
        self.history = History(Feed(Channel(title="", description="", link=SITE), entries, START), traces)
        held = {trace.guid for trace in traces}
        self.gone = {g.trace.guid: g for g in (*self.gone.values(), *merged.gone) if g.trace.guid not in held}
        return entries


def entry(guid, title, path=None, **fields):
    return Entry(guid=guid, title=title, url=path and SITE + path, **fields)


@given(
    pages=st.lists(st.lists(st.integers(0, 12), min_size=1, max_size=5, unique=True), min_size=1, max_size=10),
    max_items=st.integers(0, 8),
    linked=st.booleans(),
)
def test_guid_and_date_never_move_though_ids_are_positions_and_dates_relative(pages, max_items, linked):
    memory, first_sight = Memory(max_items), {}
    for day, page in enumerate(pages):
        # Without links, a position that is reused with nothing else alike reads as an edit, so these differ by day.
        shown = (
            entry(f"{place} {story if linked else day}", str(story), (linked and f"/{story}?utm_source={day}") or None)
            for place, story in enumerate(page)
        )
        entries = memory.see(*(replace(item, published=START + timedelta(day)) for item in shown))

        assert [item.title for item in entries[: len(page)]] == [str(story) for story in page]
        assert len({item.guid for item in entries}) == len({item.title for item in entries}) == len(entries)
        for item in entries:
            assert first_sight.setdefault(item.title, (item.guid, item.published)) == (item.guid, item.published)
        assert min(max_items, len(page)) <= len(entries) <= max(max_items, len(page))


def test_edited_title_is_the_same_item():
    memory = Memory()
    memory.see(entry("1", "Draft", "/a"))

    assert [(item.guid, item.title) for item in memory.see(entry("2", "Final", "/a"))] == [("1", "Final")]


def test_new_linkless_item_in_an_old_position_gets_a_guid_of_its_own():
    memory = Memory()
    memory.see(entry("first", "Old"))

    new, old = memory.see(entry("first", "New"), entry("second", "Old"))

    assert (old.guid, old.title, new.title) == ("first", "Old", "New")
    assert new.guid != "first"


def test_items_that_share_a_link_stay_apart():
    memory = Memory()
    memory.see(entry("1", "Version 1", "/changes"))

    entries = memory.see(entry("2", "Version 2", "/changes"), entry("1", "Version 1", "/changes"))

    assert [item.guid for item in entries] == ["2", "1"]


def test_item_that_is_featured_as_well_as_listed_is_one_item():
    memory = Memory()
    memory.see(entry("list", "Story", "/a"))

    assert [item.guid for item in memory.see(entry("top", "Story", "/a"), entry("list", "Story", "/a"))] == ["list"]


def test_configured_guid_decides_alone():
    memory = Memory(guid=["title"])
    memory.see(entry("1", "Version 1", "/latest"))

    assert [item.guid for item in memory.see(entry("2", "Version 2", "/latest"))] == ["2", "1"]


@given(st.integers(3, 10_000))
def test_failing_feed_rests_longer_each_time_but_less_than_a_day(failures):
    assert START < rest_after(failures, START) <= rest_after(failures + 1, START) < START + timedelta(days=1)
