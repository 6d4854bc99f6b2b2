from datetime import UTC, datetime

import pytest

from feedspiders.authoring.pick.draft import WouldReplaceError
from feedspiders.authoring.pick.feed_draft import FeedDraft
from feedspiders.config.load import load_config
from feedspiders.errors import ConfigError, NoItemsError
from feedspiders.listing.read import read_document
from feedspiders.markup.css import select_elements
from feedspiders.markup.document import parse
from feedspiders.markup.page import Page

NOW = datetime(2026, 3, 15, tzinfo=UTC)
URL = "https://a.test/news?q=high%20tide"
CARDS = "".join(
    f"""<li class="card"><img src="data:," data-src="/{n}.jpg"><div class="text">
    <h2><a href="/story/{n}"><b>Harbour story number {n} of this week</b></a></h2>
    <p>Summary {n}, which is long enough to be taken for what it is.</p><p>Desk {n}</p>
    <time datetime="2026-03-0{n}">the other day</time></div></li>"""
    for n in (1, 2, 3)
)
NOTICES = "".join(f'<a class="notice" href="/notice/{n}">Notice {n}</a>' for n in (1, 2))
PAGE = f"<main><ul>{CARDS}</ul></main><aside>{NOTICES}</aside><footer>The end</footer>"


@pytest.fixture
def draft(tmp_path):
    return FeedDraft(parse(Page(URL, PAGE.encode())), tmp_path / "a/news.yml", NOW, URL)


def click(draft, field, selector, **options):
    draft.point(field, select_elements(draft.document.root, selector)[-1], **options)


def tags(draft, field):
    return [element.tag for element in draft.matches(field)]


def saved_entries(draft):
    draft.save()
    return read_document(load_config(draft.path), draft.document, NOW).entries


def test_draft_starts_from_the_automatic_guess(draft):
    first, _, _ = saved_entries(draft)
    assert (first.title, first.url) == ("Harbour story number 1 of this week", "https://a.test/story/1")
    assert load_config(draft.path).channel.url == URL


def test_fields_are_read_from_where_their_values_are_written(draft):
    for field in ("title", "url", "published_at", "image", "description"):
        draft.write(field, "")
    for field, selector in [("title", "b"), ("url", "b"), ("published_at", "time"), ("image", "p"), ("author", "p")]:
        click(draft, field, selector)
    entry = saved_entries(draft)[1]
    assert (entry.title, entry.url) == ("Harbour story number 2 of this week", "https://a.test/story/2")
    assert (entry.published.day, entry.image, entry.author) == (2, "https://a.test/2.jpg", "Desk 2")


def test_click_inside_an_item_chooses_all_the_items(draft):
    draft.write("items", "")
    click(draft, "items", "b")
    assert tags(draft, "items") == ["li"] * 3


def test_narrowing_leads_back_to_what_was_clicked(draft):
    click(draft, "items", "time")
    steps = []
    for step in (draft.widen, draft.narrow, draft.narrow, draft.narrow):
        step("items")
        steps.append(tags(draft, "items"))
    assert steps == [["ul"], ["li"] * 3, ["div"] * 3, ["time"] * 3]
    with pytest.raises(ConfigError, match="nothing narrower"):
        draft.narrow("items")


def test_field_widens_as_far_as_its_item(draft):
    draft.widen("description")
    draft.widen("description")
    assert draft.selectors["description"] == ":scope"
    assert ":scope" not in draft.text()
    with pytest.raises(ConfigError, match="nothing wider"):
        draft.widen("description")


def test_other_items_get_their_own_guess(draft):
    click(draft, "items", ".notice")
    assert [(entry.title, entry.url) for entry in saved_entries(draft)] == [
        ("Notice 1", "https://a.test/notice/1"),
        ("Notice 2", "https://a.test/notice/2"),
    ]


def test_chosen_and_cleared_fields_outlast_a_change_of_items(draft):
    draft.write("title", "time")
    draft.write("description", "")
    draft.write("items", ".text")
    assert [(entry.title, entry.summary) for entry in saved_entries(draft)] == [("the other day", None)] * 3


def test_shift_click_adds_to_a_selector(draft):
    click(draft, "items", ".notice", add=True)
    assert tags(draft, "items") == ["li"] * 3 + ["a"] * 2


@pytest.mark.parametrize(
    ("gesture", "cause"),
    [
        (lambda draft: click(draft, "title", "footer"), "outside the items"),
        (lambda draft: draft.write("title", "h2["), "not valid CSS"),
        (lambda draft: draft.write("items", "//li[nothing()]"), "cannot be evaluated"),
        (lambda draft: draft.widen("author"), "Click something first"),
    ],
)
def test_gesture_that_cannot_be_followed_changes_nothing(draft, gesture, cause):
    before = draft.text()
    with pytest.raises(ConfigError, match=cause):
        gesture(draft)
    assert draft.text() == before


@pytest.mark.parametrize("selector", ["", ".nothing", "img"])
def test_config_that_gives_no_items_is_not_saved(draft, selector):
    draft.write("items", selector)
    with pytest.raises(NoItemsError):
        draft.save()
    assert not draft.path.exists()


def test_only_what_the_draft_wrote_is_replaced_without_asking(draft):
    draft.save()
    draft.write("author", "p")
    draft.save()
    draft.path.write_text("edited by hand")
    with pytest.raises(WouldReplaceError):
        draft.save()
    assert draft.path.read_text() == "edited by hand"
    draft.save(replace=True)
    assert draft.path.read_text() == draft.text()
