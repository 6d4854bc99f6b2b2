import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from feedspiders.authoring.edited_file import EditedFile
from feedspiders.authoring.yaml_edit import edited
from feedspiders.config.load import load_config
from feedspiders.errors import FeedspidersError

CHANNEL = "channel: {url: 'https://site.test/'}\n"


def saved(tmp_path, source, changes, name=None):
    path = tmp_path / "news.yml"
    path.write_bytes(source.encode() if isinstance(source, str) else source)
    file = EditedFile(path, {})
    others = file.set_selectors(name, file.file.feed_data(name)["selectors"] | changes)
    file.save()
    return path.read_bytes().decode(), others


@pytest.mark.parametrize(("start", "line_end"), [("", "\n"), ("\ufeff", "\r\n")])
def test_keys_come_and_go_between_the_comments(tmp_path, start, line_end):
    before = (
        f"{start}# Häfen 🚢\n{CHANNEL}selectors:\n    items:\n        selector: >-\n            li\n\n    # When\n"
        "    updated:\n        selector: time # exact\n        extractor: attribute\n        attribute: datetime\n"
        "    url:\n        extractor: href # own\n# The end"
    )
    after = (
        f"{start}# Häfen 🚢\n{CHANNEL}selectors:\n    items:\n        selector: '#news li'\n\n    # When\n"
        "    updated:\n        selector: .date # exact\n"
        "    url:\n        extractor: href # own\n        selector: a\n    title:\n      selector: b\n# The end"
    )
    changes = {
        "items": {"selector": "#news li"},
        "updated": {"selector": ".date"},
        "url": {"extractor": "href", "selector": "a"},
        "title": {"selector": "b"},
    }
    assert saved(tmp_path, before.replace("\n", line_end), changes)[0] == after.replace("\n", line_end)


def test_comments_outlive_the_keys_that_they_were_written_beside(tmp_path):
    start = f"{CHANNEL}selectors:\n  items: {{selector: li}}\n  title:"
    before = (
        f"{start}\n    selector: b\n    post_process: # tidy\n      # first\n"
        "      - {name: gsub, pattern: 'No #1', replacement: x} # rank\n  url: # own\n    # odd\n    selector: a\n"
    )
    after = (
        f"{start}\n    selector: b\n    # tidy\n    # first\n    # rank\n"
        '  url: {"extractor": "href"}\n  # own\n  # odd\n'
    )
    assert saved(tmp_path, before, {"title": {"selector": "b"}, "url": {"extractor": "href"}})[0] == after


def test_json_stays_json(tmp_path):
    config = {"channel": {"url": "https://site.test/"}, "selectors": {"items": {"selector": "li", "enhance": False}}}
    changes = {"items": {"selector": "[a]", "enhance": "false"}, "title": {"selector": "b"}}
    config_after = config | {"selectors": changes | {"items": {"selector": "[a]", "enhance": False}}}
    assert json.loads(saved(tmp_path, json.dumps(config), changes)[0]) == config_after


SHARED = (
    f"{CHANNEL}feeds:\n  first:\n    selectors: &shared\n      items: {{selector: li}}\n      title: {{selector: b}}\n"
    "  alias:\n    selectors: *shared\n  merged:\n    selectors:\n      <<: *shared\n"
)


@pytest.mark.parametrize(("name", "others"), [("first", ["alias", "merged"]), ("alias", []), ("merged", [])])
def test_only_a_change_to_an_anchor_reaches_other_feeds(tmp_path, name, others):
    assert saved(tmp_path, SHARED, {"items": {"selector": "tr"}}, name)[1] == others
    for feed in ("first", "alias", "merged"):
        selectors = load_config(tmp_path / "news.yml", feed).selectors
        assert selectors.items.selector == ("tr" if feed in (name, *others) else "li")
        assert selectors.fields["title"].selector == "b"


def test_file_that_cannot_be_edited_gets_the_selectors_to_put_in(tmp_path):
    source = f"{CHANNEL}selectors: {{items: {{selector: li}}}}".encode("utf-16")
    with pytest.raises(FeedspidersError, match=r"(?s)by hand.*selector: tr"):
        saved(tmp_path, source, {"items": {"selector": "tr"}})


def test_file_that_was_edited_meanwhile_is_not_overwritten(tmp_path):
    path = tmp_path / "news.yml"
    path.write_text(f"{CHANNEL}selectors: {{items: {{selector: li}}}}")
    file = EditedFile(path, {})
    file.set_selectors(None, {"items": {"selector": "tr"}})
    path.write_text("# mine")
    with pytest.raises(FeedspidersError, match="changed meanwhile"):
        file.save()
    assert path.read_text() == "# mine"


VALUES = st.text("a1 #:'\"[{,>*&-é", min_size=1, max_size=6)
FIELDS = st.dictionaries(st.sampled_from("xyz"), VALUES | st.lists(VALUES, min_size=1, max_size=2), min_size=1)
SECTIONS = st.dictionaries(st.sampled_from("abc"), FIELDS, min_size=1)


def without_nulls(value):
    return {k: without_nulls(v) for k, v in value.items() if v is not None} if isinstance(value, dict) else value


@given(SECTIONS, SECTIONS, st.sampled_from([True, False, None]), st.sampled_from([2, 4]))
def test_any_change_reads_back_as_it_was_meant(old, new, flow, indent):
    text = yaml.safe_dump({"selectors": old, "then": "kept"}, default_flow_style=flow, indent=indent)
    assert without_nulls(yaml.safe_load(edited(text, ["selectors"], old, new))) == {"selectors": new, "then": "kept"}
