import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedspiders.config.ruby_format import fill, placeholder_names


@pytest.mark.parametrize(
    ("template", "value", "filled"),
    [
        ("%{v}s and %<v>s", "a", "as and a"),
        ("%-4<v>s|%<v>4s|%.2{v}", "abc", "abc | abc|ab"),
        ("%<v>03d %<v>x %<v>.1f", "010", "010 a 10.0"),
        ("100%% %{v}", "a", "100% a"),
        ("%%{v} and %%<v>s", "a", "%{v} and %<v>s"),
        ("100%% of nothing", "a", "100%% of nothing"),
        ("50% a%20b %{v}", "a", "50% a%20b a"),
        ("%{v}", "%{v} %%", "%{v} %%"),
    ],
)
def test_placeholders_are_filled(template, value, filled):
    assert fill(template, lambda _name: value) == filled


@pytest.mark.parametrize(
    ("template", "cause"), [("%<v>", "needs a type"), ("%<v>999999999s", "wider than"), ("%5<v>-s", "in that order")]
)
def test_placeholder_that_could_never_be_filled_is_refused(template, cause):
    with pytest.raises(ValueError, match=cause):
        placeholder_names(template)


def test_number_format_refuses_other_text():
    with pytest.raises(ValueError, match="needs a number"):
        fill("%<v>d", lambda _name: "five")


PIECES = ["%", "%", "%%", "{v}", "<v>", "<w>", "{", "<", *"-+ 0#.19sdfxg*"]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=8).map("".join), min_size=10, max_size=10))
def test_template_that_passes_the_check_asks_for_just_its_names(templates):
    for template in templates:
        try:
            names = placeholder_names(template)
        except ValueError:
            continue
        asked = []
        fill(template, lambda name, asked=asked: asked.append(name) or "7")
        assert asked == names
