import pytest

from feedspiders.errors import ConfigError
from feedspiders.markup.css import compile_selector, select, select_elements
from feedspiders.markup.tree import parse_html

PAGE = parse_html("""
<ul id="list">
  <li id="a" class="post new" lang="de"><h2 id="a-title">Tides</h2><a id="a-link" href="/a">read <b>on</b></a></li>
  <li id="b" class="advert" data-width="80"><span id="b-1">Rope</span><span id="b-2" class="x">Tar</span></li>
  <li id="c" class="post"><a id="c-link" href="/C"><i id="c-icon" class="x"></i></a></li>
</ul>
<p id="note">The end</p><p id="last"></p>
""")


def ids(selector, scope=PAGE):
    return " ".join(element.get("id") for element in select_elements(scope, selector))


def by_id(name):
    return PAGE.find(f".//*[@id='{name}']")


@pytest.mark.parametrize(
    ("selector", "expected"),
    [
        ("li:first", "a"),
        ("li:last", "c"),
        ("li:eq(2)", "b"),
        ("li:nth(3)", "c"),
        ("li:gt(1)", "b c"),
        ("li:lt(3)", "a b"),
        ("li:not(:first)", "b c"),
        ("li:not(li:first)", "b c"),
        ("li:not(li:last)", "a b"),
        ("a:first", "a-link c-link"),
        ("li.advert:first", ""),
        ("#a ~ li:first", "b"),
        ("span.x:first-of-type", "b-2"),
        ("li.post:nth-of-type(2)", "c"),
        ("li.post:nth-last-of-type(2)", "a"),
        ("span.x:only-of-type", "b-2"),
        ('li:contains("Rope")', "b"),
        ('li:contains("rope")', ""),
        ("li:has(> a > i)", "c"),
        ("li:has(+ .advert)", "a"),
        ("li[lang!=en]", "a"),
        ("li[data-width=80]", "b"),
        ("li[@lang]", "a"),
        ("ul/li//i", "c-icon"),
    ],
)
def test_nokogiri_extensions_keep_their_meaning(selector, expected):
    assert ids(selector) == expected


@pytest.mark.parametrize(
    ("selector", "expected"),
    [
        ("H2", "a-title"),
        ("h2 ", "a-title"),
        (":is(h2, i)", "a-title c-icon"),
        ("li:not(.new, .advert)", "c"),
        ("li a:not(.new a)", "c-link"),
        ("span:not(span.x)", "b-1"),
        ("li:has(h2, i)", "a c"),
        ('a[href="/c" i]', "c-link"),
        ("p:empty", "last"),
        ("i, h2", "a-title c-icon"),
    ],
)
def test_standard_css_that_nokogiri_misreads_works(selector, expected):
    assert ids(selector) == expected


@pytest.mark.parametrize(
    ("selector", "expected"),
    [
        ("#a-link @href", ["/a"]),
        ("li > a/@href", ["/a", "/C"]),
        ("#a-link > text()", ["read "]),
        ("#a-link text()", ["read ", "on"]),
        ("#a-link::text", ["read "]),
        ("a::attr(href)", ["/a", "/C"]),
        ("//LI[2]/@class", ["advert"]),
        ("(count(//li))", ["3"]),
    ],
)
def test_text_and_attributes_come_as_strings(selector, expected):
    assert select(PAGE, selector) == expected


def test_every_step_of_a_field_selector_lies_inside_the_item():
    assert ids("a", by_id("a")) == "a-link"
    assert ids("li", by_id("a")) == ids("li a", by_id("a")) == ids("ul a", by_id("a")) == ""


@pytest.mark.parametrize(
    ("selector", "expected"),
    [("> a", "a-link"), ("+ li", "b"), ("~ .post a", "c-link"), (":scope", "a"), (":scope > h2", "a-title")],
)
def test_leading_combinator_is_relative_to_the_item(selector, expected):
    assert ids(selector, by_id("a")) == expected


def test_root_stands_for_its_document():
    assert select_elements(PAGE, "html") == [PAGE]
    assert ids("html > body > ul") == ids("html ul") == "list"


def test_quotes_in_a_value_cannot_change_the_xpath():
    page = parse_html("""<a id="odd" title="'] | //* | x[&quot;"></a><a id="plain"></a>""")
    assert ids("""a[title="'] | //* | x[\\""]""", page) == "odd"


@pytest.mark.parametrize(
    ("selector", "cause"),
    [
        ("", "ends too soon"),
        ("a >", "ends too soon"),
        ("a[href", "ends too soon"),
        ("a,,b", "unexpected ',' at character 3"),
        ("a:frist", "frist"),
        ("a::before", "::before is unknown"),
        ("li:eq(x)", "takes a number"),
        ("//a[", "not valid XPath"),
        ("(nothing())", "not valid XPath"),
        (":not(" * 40 + "a" + ")" * 40, "nested more than 16 deep"),
        ("a " * 3000, "longer than 4000"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_selector_is_refused_with_its_cause(selector, cause):
    with pytest.raises(ValueError, match=cause):
        compile_selector(selector)


def test_xpath_fault_that_shows_only_on_a_page_is_a_config_error():
    with pytest.raises(ConfigError, match="cannot be evaluated"):
        select(PAGE, "//li[nothing()]")
