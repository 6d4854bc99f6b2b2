import zipfile

import pytest

from feedspiders.article.rules.library import MAX_FILE_BYTES, RuleLibrary, Site
from feedspiders.errors import ConfigError
from feedspiders.markup.page import Page


@pytest.fixture
def library(tmp_path_factory):
    def library(*folders):
        paths = [tmp_path_factory.mktemp("rules") for _ in folders]
        for path, files in zip(paths, folders, strict=True):
            for name, text in files.items():
                (path / name).write_text(text)
        return RuleLibrary(paths)

    return library


def values(rule, name):
    return [line.value for line in rule[name]]


@pytest.mark.parametrize(
    ("url", "bodies"),
    [
        ("https://example.com/", ["example.com"]),
        ("https://WWW.Example.com.:8080/", ["example.com"]),
        ("https://news.example.com/", [".example.com"]),
        ("https://sport.example.com/", ["sport.example.com"]),
        ("https://a.b.example.com/", []),
        ("https://www.example.org/", []),
        ("https://www.www.example.org/", [".example.org"]),
    ],
)
def test_host_is_served_by_its_own_file_or_the_wildcard_one_level_up(library, url, bodies):
    names = ["example.com", ".example.com", "sport.example.com", "www.example.org", ".example.org"]
    rules = library({f"{name}.txt": f"body: {name}" for name in names})
    assert values(rules.rule_for(Site.at(url)), "body") == bodies


def test_exact_file_in_a_weak_folder_hides_a_wildcard_in_a_strong_one(library):
    rules = library({".example.com.txt": "body: //a"}, {"news.example.com.txt": "body: //b"})
    assert values(rules.rule_for(Site("news.example.com")), "body") == ["//b"]


def test_host_cannot_name_a_file_outside_the_folder(tmp_path):
    (tmp_path / "rules").mkdir()
    (tmp_path / "secret.txt").write_text("body: //a")
    rules = RuleLibrary([tmp_path / "rules"])
    for host in ("../secret", str(tmp_path / "secret"), "a" * 400, "a\0b"):
        assert rules.rule_for(Site(host))["body"] == ()


def test_files_merge_by_host_then_platform_then_global(library):
    names = {"a.com.txt": "host", ".wordpress.com.txt": "platform", "global.txt": "global"}
    rules = library(*({name: f"strip: {kind}{n}\nstrip: all" for name, kind in names.items()} for n in (1, 2)))
    rule = rules.rule_for(Site("a.com", "fingerprint.wordpress.com"))
    assert values(rule, "strip") == ["host1", "all", "host2", "platform1", "platform2", "global1", "global2"]


def test_single_value_is_the_last_line_of_the_strongest_file(library):
    rule = library(
        {"a.com.txt": "prune: yes\nprune: no\nhttp_header(Cookie): mine"},
        {"a.com.txt": "prune: yes\nhttp_header(cookie): theirs\nhttp_header(Referer): r"},
    ).rule_for(Site("a.com"))
    assert not rule.says("prune")
    assert rule.headers == {"cookie": "mine", "referer": "r"}


def test_autodetect_off_ends_the_chain(library):
    rules = library({"a.com.txt": "autodetect_on_failure: no"}, {"a.com.txt": "strip: //a", "global.txt": "strip: //b"})
    assert rules.rule_for(Site("a.com"))["strip"] == ()


def test_digest_follows_what_a_rule_does_and_not_how_it_is_laid_out(library):
    texts = ["body: //a", "# note\nbody://a\ntest_url: https://a.com/", "body: //b"]
    plain, annotated, changed = (library({"a.com.txt": text}).rule_for(Site("a.com")).digest for text in texts)
    assert plain == annotated != changed


def test_rules_are_read_from_a_zipped_folder(tmp_path):
    with zipfile.ZipFile(tmp_path / "egg.zip", "w") as egg:
        egg.writestr("rules/.a.com.txt", "body: //a")
    rules = RuleLibrary([tmp_path / "absent", zipfile.Path(tmp_path / "egg.zip", "rules/")])
    assert values(rules.rule_for(Site("news.a.com")), "body") == ["//a"]


def test_oversized_file_is_refused_only_when_its_host_needs_it(library):
    rules = library({"a.com.txt": "#" * (MAX_FILE_BYTES + 1), "b.com.txt": "body: //b"})
    assert values(rules.rule_for(Site("b.com")), "body") == ["//b"]
    with pytest.raises(ConfigError, match="larger than 1 MB"):
        rules.rule_for(Site("a.com"))


@pytest.mark.parametrize(
    ("source", "platform"),
    [
        ('<meta name="generator" content="WordPress 6.4">', "fingerprint.wordpress.com"),
        ("<meta content='blogger' name='generator'/>", "fingerprint.blogspot.com"),
        ('<meta property="al:ios:app_name" content="Medium">', "fingerprint.medium.com"),
        ('<link rel="stylesheet" href="https://substackcdn.com/a.css">', "fingerprint.substack.com"),
        ('<script>{"de.ippen-digital.story.onlineId": 1}</script>', "fingerprint.ippen.media"),
        ('<img src="https://substackcdn.com/a.png">', None),
        ('<meta name="description" content="WordPress tips">', None),
        pytest.param(" " * 8000 + '<meta name="generator" content="WordPress">', None, id="late"),
    ],
)
def test_platform_is_recognised_in_the_source(source, platform):
    assert Site.of(Page("https://a.com/", source.encode())).platform == platform
