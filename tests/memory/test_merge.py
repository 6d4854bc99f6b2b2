from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedspiders.config.load import config_from_mapping
from feedspiders.items import Channel, Entry, Feed
from feedspiders.memory.merge import Sight, merge
from feedspiders.state.records import History

START = datetime(2027, 1, 1, tzinfo=UTC)
SITE = "https://news.test"


class Memory:
    def __init__(self, max_items=100, existing_feed=False, **selectors):
        fields = {"items": {"selector": "li"}, "title": {"selector": "a"}, **selectors}
        source = {} if existing_feed else {"selectors": fields}
        self.config = config_from_mapping({"channel": {"url": SITE}, "history": {"max_items": max_items}, **source})
        self.history, self.gone = None, {}

    def see(self, *entries, **facts):
        sight = Sight(entries=entries, urls={SITE, f"{SITE}/page/2"}, **facts)
        merged = merge(self.config, sight, self.history, lambda traces: list(self.gone.values()))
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
        shown = (
            entry(f"{place} {story * linked}", str(story), f"/{story}?utm_source={day}" if linked else f"/#{place}")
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


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (entry("1", "Notice", summary="At ten"), entry("1", "Notice", summary="At nine")),
        (entry("1", "Notcie", summary="At ten"), entry("1", "Notice", summary="At ten")),
        (entry("1", "Notice", "/"), entry("2", "Notice", "/page/2")),
        (entry("1", "Draft", "/#/story/1"), entry("2", "Final", "/#/story/1")),
        (entry("1", "Story", "/?p=1", published=START), entry("2", "Story", "/2027/story", published=START)),
    ],
)
def test_item_is_known_without_a_steady_link(before, after):
    memory = Memory()
    memory.see(before)

    assert memory.see(after) == (replace(after, guid="1"),)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ([entry("first", "Old", summary="One")], entry("first", "New", summary="Two")),
        ([entry("1", "Old", "/page/2")], entry("2", "New", "/page/2")),
        ([entry("1", "Bulletin", "/1", summary="Read it")], entry("2", "Bulletin", "/2", summary="Read it")),
        ([entry("1", "Version 1", "/log"), entry("2", "Version 2", "/log")], entry("3", "Version 3", "/log")),
    ],
)
def test_new_item_is_not_taken_for_an_edit_of_the_one_it_replaces(before, after):
    memory = Memory()
    memory.see(*before)

    assert [item.title for item in memory.see(after)] == [item.title for item in (after, *before)]


def test_each_date_of_a_recurring_event_is_an_item():
    memory = Memory()
    weeks = [entry(str(n), "Quiz night", "/quiz", published=START + timedelta(weeks=n)) for n in range(3)]
    memory.see(*weeks[:2])

    assert memory.see(*weeks[1:]) == (*weeks[1:], weeks[0])


def test_existing_feeds_item_is_known_under_a_new_id_or_new_tracking_parameters():
    memory, link = Memory(existing_feed=True), "/b?utm_campaign={}".format
    first = memory.see(entry("1", "A", "/a"), entry(SITE + link(1), "Draft", link(1)))

    again = memory.see(entry("9", "A", "/a"), entry(SITE + link(2), "Final", link(2)))

    assert [item.guid for item in again] == [item.guid for item in first]


def test_existing_feeds_items_may_share_a_link():
    memory = Memory(existing_feed=True)
    memory.see(entry("1", "Outage", "/status", summary="Mail is down"))

    assert len(memory.see(entry("2", "Outage", "/status", summary="Chat is down"))) == 2


def test_link_keeps_its_first_form_until_the_config_is_edited():
    memory = Memory()
    memory.see(entry("1", "Story", "/a?utm_source=x"))

    assert memory.see(entry("2", "Story", "/a"))[0].url == f"{SITE}/a?utm_source=x"
    assert memory.see(entry("2", "Story", "/a"), unselected=set())[0].url == f"{SITE}/a"


def test_items_of_a_page_that_could_not_be_read_are_not_cut():
    memory, (a, b) = Memory(max_items=1), (entry(name, name, f"/{name}") for name in "ab")
    memory.see(a, b)

    assert memory.see(a, is_partial=True) == (a, b)
    assert memory.see(a) == (a,)
