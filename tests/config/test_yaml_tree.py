import pytest

from feedspiders.config.yaml_tree import MAX_BYTES

CONFIG = "channel:\n  url: https://site.test/\n  title: Café\n"


@pytest.mark.parametrize(
    "saved",
    [
        CONFIG.replace("\n", "\r\n").encode("utf-8-sig"),
        CONFIG.encode("utf-16"),
        f"---\n{CONFIG}---\n".encode(),
        b'{"channel": {"url": "https://site.test/", "title": "Caf\\u00e9"}}',
    ],
    ids=["windows", "utf-16", "document marks", "json"],
)
def test_file_reads_the_same_however_it_was_saved(load, saved):
    assert load(saved).channel == load(CONFIG).channel


@pytest.mark.parametrize(
    ("source", "start", "advice"),
    [
        (b"", "feed.yml:1: is empty", "`channel`"),
        (CONFIG.encode("latin-1"), "feed.yml:3: not UTF-8", "save the file as UTF-8"),
        (b"channel:\n\turl: x", "feed.yml:2: not valid YAML", "indent with spaces"),
        (b'a: 1\nb: "\\d"', "feed.yml:2: not valid YAML", "single quotes"),
        (CONFIG.replace("url: ", "url:\xa0").encode(), "feed.yml:3: not valid YAML", "line 2 has a no-break space"),
        (CONFIG.replace("  ", "\xa0\xa0").encode(), "feed.yml:2:", "has a no-break space"),
        (b"a: !ruby/object x", "feed.yml:1: a:", "is not allowed"),
        (b"a: &loop [*loop]", "feed.yml:1: a[0]:", "no anchor &loop"),
        (b"a: 1\n---\nb: 2", "feed.yml: holds several", "under `feeds`"),
    ],
)
def test_unreadable_file_names_the_cause(refusal, source, start, advice):
    message = refusal(source)
    assert message.startswith(start)
    assert advice in message


def test_anchors_and_merges_work(load):
    fields = load("""
        channel: {url: 'https://site.test/'}
        selectors:
          items: {selector: li}
          title: &link {selector: a, extractor: text}
          url: {<<: *link, extractor: href}
    """).selectors.fields
    assert (fields["url"].selector, fields["url"].extractor) == ("a", "href")


def test_key_given_twice_is_a_warning(load):
    config = load(CONFIG + "  title: Bar")
    assert config.channel.title == "Bar"
    assert config.warnings == ("feed.yml:4: channel.title: is given twice; the last one counts",)


def test_alias_bomb_is_refused(refusal):
    levels = [f"l{level}: &l{level} [{', '.join([f'*l{level - 1}'] * 9)}]" for level in range(1, 12)]
    assert "once aliases are expanded" in refusal("\n".join(["l0: &l0 x", *levels]))


def test_deep_nesting_is_refused_also_through_aliases(refusal):
    assert "nested more than 32" in refusal("a: " + "[" * 10_000)
    assert "nested more than 32" in refusal(f"a: &a {'[' * 20}{']' * 20}\nb: {'[' * 20}*a{']' * 20}")


def test_huge_file_is_refused(refusal):
    assert "at most 2 MiB" in refusal(b"#" * (MAX_BYTES + 1))
