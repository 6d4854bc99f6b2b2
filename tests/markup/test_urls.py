import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedspiders.markup.urls import link_key, normalise, resolve

BASE = "http://a.test/b/c/d?q"


@pytest.mark.parametrize(
    ("reference", "expected"),
    [
        ("g", "http://a.test/b/c/g"),
        ("", BASE),
        ("?y", "http://a.test/b/c/d?y"),
        ("#s", BASE + "#s"),
        ("..", "http://a.test/b/"),
        ("../../../g", "http://a.test/g"),
        ("/./g//h", "http://a.test/g//h"),
        ("//G.test", "http://g.test/"),
        (" /a b\n/ü ", "http://a.test/a%20b/%C3%BC"),
        ("HTTPS://G.test/a b", "HTTPS://G.test/a%20b"),
        ("mailto:desk@a.test", "mailto:desk@a.test"),
    ],
)
def test_link_is_made_absolute(reference, expected):
    assert resolve(BASE, reference) == expected


@pytest.mark.parametrize(
    "reference",
    ["javascript:go()", " Java\tScript:go()", "\x01javascript:go()", "data:,x", "file:///etc/passwd", "http://",
     "http://[oops/", "http://a.test:99999/", "//a b/", "//" + "a" * 64],
)  # fmt: skip
def test_link_that_leads_nowhere_is_dropped(reference):
    assert resolve(BASE, reference) is None


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("HTTP://A.Test:80", "http://a.test/"),
        ("https://bücher.test/a/../e\u0301?", "https://xn--bcher-kva.test/%C3%A9"),
        ("http://a.test/%7e%3a%2f[1]", "http://a.test/~:%2F%5B1%5D"),
        ("http://a.test/?b=%2f%26%2b&a=1+2#F", "http://a.test/?b=/%26%2B&a=1+2#F"),
        ("http://[::1]:8000", "http://[::1]:8000/"),
        ("http://a.test:8080/b", "http://a.test:8080/b"),
        ("http://a.test:80/b", "http://a.test/b"),
        ("https://A.test:443/b?c", "https://a.test/b?c"),
        ("MAILTO://desk@a.test", "mailto://desk@a.test"),
        ("no address", "no address"),
    ],
)
def test_normal_form_is_that_of_html2rss(url, expected):
    assert normalise(url) == expected


def test_one_link_has_one_key_however_it_is_written():
    assert link_key("http://www.a.test/p/;jsessionid=9?b=2&utm_source=x&a=1") == link_key("https://a.test/p?a=1&b=2")


def test_different_links_have_different_keys():
    urls = ["http://a.test/p", "http://a.test/P", "http://a.test/p?id=1", "http://a.test/p#v2", "http://a.test:81/p"]
    assert len(set(map(link_key, urls))) == len(urls)


@given(st.lists(st.sampled_from([*"/.?#%:@[]&+ aÜ\\\x00\ud800", "..", "%2e", "%ff", "http://", "//"])).map("".join))
def test_any_link_is_dropped_or_has_a_stable_normal_form(reference):
    if url := resolve(BASE, reference):
        normal = normalise(url)
        assert normal.isascii()
        assert normalise(normal) == normal


def test_overlong_base_resolves_no_relative_link():
    base = "http://a.test/" + "b" * 8000 + "/"
    assert resolve(base, "c") is None
    assert resolve(base, "http://a.test/c") == "http://a.test/c"
