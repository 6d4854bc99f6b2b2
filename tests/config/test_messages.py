from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedspiders.config.load import config_from_mapping
from feedspiders.errors import ConfigError

CHANNEL = "channel: {url: 'https://site.test/news'}\n"
ITEMS = CHANNEL + "selectors:\n  items: {selector: li}\n"


@pytest.mark.parametrize(
    ("field", "message"),
    [
        ("{extractor: herf}", "extractor: `herf` is not known; did you mean `href`?"),
        ("{extractor: attribute}", "extractor: needs `attribute` beside it"),
        ("{extractor: static}", "extractor: needs `static` beside it"),
        ("{selector: 'h2['}", "selector: 'h2[' is not valid CSS"),
        ("{selector: “h2”}", "selector: has a no-break space or a curly quote"),
        ("{selector: div\xa0a}", "selector: has a no-break space or a curly quote"),
        ("{post_process: [{name: gsubb}]}", "post_process[0].name: `gsubb` is not known; did you mean `gsub`?"),
        ("{post_process: [{start: 1}]}", "post_process[0]: needs `name`"),
        ("{post_process: {name: gsub, pattern: '(', replacement: ''}}", "post_process.pattern: not a valid regular"),
        ("{post_process: [{name: substring, strat: 1}]}", "post_process[0].strat: `start` is missing; did you mean"),
        ("{post_process: [{name: template, string: '%{titel}'}]}", "post_process[0].string: no selector is named"),
        ("{post_process: [{name: template, string: '%{title}'}]}", "post_process: templates refer to each other"),
        ("{post_process: [{name: parse_time, format: '%Q'}]}", "post_process[0].format: not a strptime format"),
    ],
)
def test_fault_in_a_field_gives_file_line_key_and_cause(refusal, field, message):
    assert refusal(f"{ITEMS}  title: {field}").startswith(f"feed.yml:4: selectors.title.{message}")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("selecters: {}", "selecters: unknown key; did you mean `selectors`?"),
        ("selectors: [a]", "selectors: must be a mapping"),
        ("selectors: {items: {selector: li}, guid: []}", "selectors.guid: must not be empty"),
        ("selectors: {items: {selector: li}, url: {}, guid: [ulr]}", "selectors.guid[0]: no selector is named `ulr`"),
        ("selectors: {items: {selector: li, pagination: 0}}", "selectors.items.pagination: must be more than 0"),
        ("selectors: {items: {selector: li, pagination: {strategy: json_cursor}}}", "needs `next_url_path` or"),
        ("request: {max_requests: many}", "request.max_requests: must be a whole number"),
        ("schedule: {every: 6}", "schedule.every: `6` is not a length of time"),
        ("headers: {'A b': c}", "a header's name is made of"),
        ("filter: {include: {title: '['}}", "filter.include.title: not a valid regular expression"),
    ],
)
def test_fault_in_a_section_gives_its_line_and_cause(refusal, line, message):
    found = refusal(CHANNEL + line)
    assert found.startswith("feed.yml:2: ")
    assert message in found


def test_every_fault_is_listed_with_a_suggestion(refusal):
    lines = refusal("channel:\n  url: site.test\n  time_zone: Berlin\n  encoding: klingon").splitlines()
    assert [line.split(": ")[0] for line in lines] == ["feed.yml:2", "feed.yml:3", "feed.yml:4"]
    assert lines[1].endswith("did you mean `Europe/Berlin`?")


def test_selector_that_yaml_takes_for_a_comment_gets_advice(refusal):
    assert "quote a selector that starts with #" in refusal(CHANNEL + "selectors:\n  items:\n    selector: #news")


def test_quoted_text_in_a_selector_may_hold_any_character(load):
    assert load(ITEMS + "  title: {selector: 'a:contains(\"it’s\xa0here\")'}").warnings == ()


def test_unknown_and_unused_keys_are_warnings(load):
    config = load(ITEMS + "  titel: {selector: h2}\n  url: {attribute: href}\nful_text: true\ndirectory: {title: x}")
    assert config.warnings == (
        "feed.yml:6: ful_text: unknown key, ignored; did you mean `full_text`?",
        "feed.yml:4: selectors.titel: not a field of the feed, and nothing uses it; did you mean `title`?",
        "feed.yml:5: selectors.url.attribute: has no effect without `extractor: attribute`",
    )


def test_message_holds_no_password_and_no_terminal_code(refusal):
    message = refusal('channel: {url: "ftp://me:hunter2@site.test/", language: "\\e[2J"}')
    assert "hunter2" not in message
    assert "`\\x1b[2J`" in message


KEYS = st.sampled_from(
    [
        *("channel", "url", "headers", "selectors", "items", "selector", "title", "post_process", "name", "guid"),
        *("pagination", "strategy", "parameters", "default", "request", "filter", "include", "full_text", "every"),
    ]
)
VALUES = st.recursive(
    st.sampled_from([None, "", "li", "1", "gsub", "offset", "%{title}", "true"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@given(st.dictionaries(KEYS, VALUES, max_size=2), VALUES)
def test_any_shape_of_config_is_accepted_or_explained(keys, field):
    selectors = {"items": {"selector": "li"}, "title": field}
    with suppress(ConfigError):
        assert config_from_mapping(
            {"channel": {"url": "https://site.test/"}, "selectors": selectors} | keys
        ).fingerprint


def test_long_value_is_not_repeated_in_full(refusal):
    message = refusal(f"channel: {{url: 'https://site.test/', language: {'x' * 10_000}}}")
    assert len(message) < 700
    assert message.endswith("like `en` or `en-GB`")
