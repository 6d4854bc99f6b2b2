import pickle
from datetime import timedelta
from pathlib import Path

import pytest

from feedspiders.config.load import load_config
from feedspiders.errors import ConfigError

CHANNEL = "channel: {url: 'https://site.test/news'}\n"
SEVERAL = """
    strategy: browserless
    headers: {A: shared, B: shared}
    stylesheets: [{href: /shared.css, type: text/css}]
    feeds:
      one:
        channel: {url: 'https://one.test/'}
        strategy: faraday
        headers: {B: own}
        stylesheets: [{href: /own.xsl, type: text/xsl}]
      two:
        channel: {url: nowhere}
"""


def test_channel_alone_is_a_config_with_defaults(load):
    config = load(CHANNEL)
    assert (config.strategy, config.request.max_redirects, config.history.max_items) == ("faraday", 5, 100)
    assert (config.selectors, config.auto_source, config.full_text, config.warnings) == (None, None, None, ())


def test_scalars_mean_what_their_author_meant(load):
    config = load("""
        channel: {url: 'https://site.test/', language: no, title: 2024, ttl: '15'}
        selectors:
          items: {selector: li, enhance: no}
          author: {extractor: static, static: 12:30}
    """)
    assert (config.channel.language, config.channel.title, config.channel.ttl) == ("no", "2024", 15)
    assert config.selectors.fields["author"].static == "12:30"
    assert config.selectors.items.enhance is False


def test_language_is_written_in_its_standard_form(load):
    assert load("channel: {url: 'https://site.test/', language: en_us}").channel.language == "en-US"


def test_headers_and_strategy_may_stand_under_channel(load):
    older = "channel: {url: 'https://site.test/', headers: {A: b}, strategy: browserless, json: true}\n"
    config = load(older)
    assert (config.headers, config.strategy, config.warnings) == ({"A": "b"}, "browserless", ())
    assert load(older + "headers: {C: d}").headers == {"C": "d"}


@pytest.mark.parametrize(("written", "is_on"), [("", True), ("{}", True), ("true", True), ("false", False)])
def test_auto_source_is_a_switch_or_a_section(load, written, is_on):
    assert (load(f"{CHANNEL}auto_source: {written}").auto_source is not None) is is_on


@pytest.mark.parametrize(("written", "minutes"), [("30m", 30), ("6h", 360), ("1d", 1440), ("1 hour 30 minutes", 90)])
def test_schedule_reads_lengths_of_time(load, written, minutes):
    assert load(f"{CHANNEL}schedule: {{every: {written}}}").schedule.every == timedelta(minutes=minutes)


def test_feed_of_several_inherits_shared_keys_and_wins_over_them(load):
    config = load(SEVERAL, "one")
    assert (config.strategy, config.headers) == ("faraday", {"A": "shared", "B": "own"})
    assert [sheet.href for sheet in config.stylesheets] == ["/shared.css", "/own.xsl"]


def test_fault_in_a_feed_of_several_points_into_that_feed(refusal):
    assert refusal(SEVERAL, "two").startswith("feed.yml:11: feeds.two.channel.url: must be an absolute")


def test_file_of_several_feeds_needs_a_known_name(refusal):
    assert refusal(SEVERAL).endswith("name the feed to build: one, two")
    assert refusal(SEVERAL, "onee").endswith("did you mean `one`?")


@pytest.mark.parametrize("name", ["../up", "/root", "a\\b", ".."])
def test_feed_name_cannot_choose_a_path(refusal, name):
    assert "usable as a file's name" in refusal(f"feeds:\n  '{name}':\n    {CHANNEL}", name)


def test_given_parameters_beat_defaults_under_channel_and_headers_only(load):
    config = load(
        """
        parameters: {q: {default: ruby}, n: {type: integer, default: 5}}
        channel: {url: 'https://site.test/a%20b?q=%<q>s&n=%<n>02d'}
        headers: {X-Query: '%{q}'}
        filter: {include: {title: '%{q}'}}
        """,
        q="python",
    )
    assert config.channel.url == "https://site.test/a%20b?q=python&n=05"
    assert (config.headers, config.filter.include.title) == ({"X-Query": "python"}, ("%{q}",))


def test_parameter_without_a_value_is_named(refusal):
    assert "pass --params q:VALUE" in refusal("channel: {url: 'https://site.test/?q=%<q>s'}")


def test_parameter_cannot_add_a_header(refusal):
    assert "line breaks" in refusal(CHANNEL + "headers: {X-Query: '%{q}'}", q="a\r\nCookie: b")


def test_local_file_stays_inside_the_configs_folder(load, refusal, tmp_path):
    assert load(CHANNEL + "request: {local_file_path: a.html}").request.local_file_path == tmp_path / "a.html"
    (tmp_path / "link").symlink_to(tmp_path.parent)
    for path in ("../a.html", "link/a.html", tmp_path.parent / "a.html"):
        assert "must stay inside" in refusal(f"{CHANNEL}request: {{local_file_path: '{path}'}}")


def test_fingerprint_follows_meaning_and_not_layout(load):
    selectors = "selectors: {items: {selector: li}, title: {selector: h2, post_process: {name: substring, start: 1}}}\n"
    fingerprint = load(CHANNEL + selectors).fingerprint
    assert load(f"# News\n{selectors}strategy: faraday\n{CHANNEL}").fingerprint == fingerprint
    for old, new in (("h2", "h3"), ("start: 1", "start: 2"), ("title", "author")):
        assert load(CHANNEL + selectors.replace(old, new)).fingerprint != fingerprint


def test_config_survives_the_trip_to_a_worker(load):
    config = load(CHANNEL + "selectors: {items: {selector: li}, title: {selector: h2}}")
    copy = pickle.loads(pickle.dumps(config))
    assert (copy, copy.where("selectors", "title")) == (config, "feed.yml:2")


def test_missing_file_is_named(tmp_path):
    with pytest.raises(ConfigError, match=r"gone\.yml: cannot be read"):
        load_config(Path(tmp_path, "gone.yml"))


def test_shared_keys_count_toward_the_size_limit_once_for_each_feed(refusal):
    feeds = ", ".join(f"f{number}: {{}}" for number in range(200))
    assert "more than 16 MiB" in refusal(f"directory: {'x' * 100_000}\nfeeds: {{{feeds}}}", "f1")
