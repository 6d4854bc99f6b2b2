import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedspiders.config import ruby_regex
from feedspiders.config.ruby_regex import SlowRegexError, TooLongError, compile_regex, gsub, matches


@pytest.mark.parametrize(
    ("pattern", "replacement", "text", "as_in_ruby"),
    [
        (r"^a", "-", "a\na", "-\n-"),
        (r"^", "-", "a\n", "-a\n"),
        (r"\Aa|a\z", "-", "a\na\na", "-\na\n-"),
        (r"a\Z", "-", "a\n", "-\n"),
        (r"a.b", "-", "a\nb", "a\nb"),
        (r"(?m)a.b", "-", "a\nb", "-"),
        (r"(?x) a b # comment", "-", "ab", "-"),
        (r"(?i:a)b", "-", "Ab AB", "- AB"),
        (r"\w+", "-", "été", "é-é"),
        (r"\s|\d", "-", "\xa0٣ 1", "\xa0٣--"),
        (r"[[:digit:]]", "-", "٣1a", "--a"),
        (r"\h+", "-", "c0fg", "-g"),
        (r"\p{Lu}", "-", "Éa", "-a"),
        (r"[a-z&&[^aeiou]]", "-", "abc", "a--"),
        (r"[\w-]+", "x", "a-b c", "x x"),
        (r"a{,2}b", "-", "aaab", "a-"),
        (r"a{2}+", "-", "aaaaa", "-a"),
        (r"a{b", "-", "a{b", "-"),
        (r"\u{e9}\/", "-", "é/", "-"),
        (r"(a)(b)?", r"\2\1\9|\0\&\+", "a", "a|aaa"),
        (r"(?<n>a)\k<n>", r"\k<n>\1", "aa", "a"),
        (r"b", r"\`\'", "abc", "aacc"),
        (r"(a)", r"$1\n\\", "a", "$1\\n\\"),
    ],
)
def test_gsub_gives_what_ruby_gives(pattern, replacement, text, as_in_ruby):
    assert gsub(pattern, replacement, text, 1000) == as_in_ruby


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("a)", "closes nothing"),
        ("[a", "never closed"),
        ("*a", "nothing to repeat"),
        ("a\\", "ends in a backslash"),
        ("(a", "missing )"),
        ("((a{1000}){1000}){1000}", "repeats multiply"),
        ("(" * 51, "nested more than"),
        ("a" * 20_001, "longer than"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_or_oversized_pattern_names_the_cause(pattern, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        compile_regex(pattern)


def test_catastrophic_pattern_times_out(monkeypatch):
    monkeypatch.setattr(ruby_regex, "TIMEOUT_SECONDS", 0.01)
    with pytest.raises(SlowRegexError, match="timed out"):
        matches("(a|aa)+$", "a" * 80 + "b")


def test_replacement_cannot_grow_without_bound():
    with pytest.raises(TooLongError):
        gsub("", r"\'", "a" * 1000, 10_000)


PIECES = [*"ab1 .|^$*+?()[]{}-,\\", "&&", "(?<n>", "(?i)", "(?x)", "(?<=", r"\k<n>", r"\p{", r"\u{", "[:alpha:]", "{2,"]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=8).map("".join), min_size=10, max_size=10))
def test_any_pattern_is_refused_or_replaces_its_matches_with_themselves(patterns):
    for pattern in patterns:
        with suppress(ValueError):
            assert gsub(pattern, r"\0", "ab 1\nb", 1000) == "ab 1\nb"


@given(st.text(min_size=1, max_size=20))
def test_escaped_text_matches_itself(text):
    assert gsub(re.escape(text), "x", text, 1000) == "x"
