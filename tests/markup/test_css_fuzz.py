"""Random selectors on random trees, against cssselect's own translation."""

from contextlib import suppress
from random import Random

import pytest
from cssselect import HTMLTranslator

from feedspiders.errors import ConfigError
from feedspiders.markup.css import as_xpaths, compile_selector, select
from feedspiders.markup.tree import parse_html

TAGS = ("div", "span", "b")
STANDARD = (
    "", "", "", ".x", ".y", "[class]", '[class^="x"]', ":first-child", ":last-child", ":only-child", ":empty",
    ":nth-child(2)", ":nth-child(odd)", ":nth-child(n+2)", ":nth-child(-n+2)", ":nth-child(3n-1)", ":nth-child(n)",
    ":nth-last-child(2)", ":nth-last-child(-n+2)", ":not(.x)", ":not(b)", ":has(b)", ":has(> .y)",
)  # fmt: skip
PIECES = (
    *STANDARD, *TAGS, *" >+~,*|/@()[]=!'\"\\#.:-%é\x00", "::", "text()", ":not(", ":has(", ":is(", ":eq(", ":first",
    ":nth-of-type(", ":contains(", ":lang(", ":scope", "::attr(", "::text", "2n+1", "7", "1.5", "@class", " i]",
)  # fmt: skip


def random_html(random, depth=5):
    def element():
        tag, names = random.choice(TAGS), random.choice(("", 'class="x"', 'class="y"', 'class="x y"', 'class="xy"'))
        return f"<{tag} {names}>{random_html(random, depth - 1)}</{tag}>"

    return "".join(element() for _ in range(random.randint(depth > 3, 3))) if depth else ""


def random_selector(random):
    compounds = [random.choice((*TAGS, "*")) + random.choice(STANDARD) for _ in range(random.randint(1, 4))]
    return compounds[0] + "".join(random.choice((" ", " ", " > ", " > ", " + ", " ~ ")) + c for c in compounds[1:])


@pytest.mark.parametrize("seed", range(4))
def test_standard_selectors_match_what_cssselect_matches(seed):
    random = Random(seed)
    root = parse_html(f"<div>{random_html(random)}</div>" * 2)
    item = root.find("body/div")
    for _ in range(100):
        selector = ", ".join(random_selector(random) for _ in range(random.randint(1, 2)))
        expected = root.xpath(HTMLTranslator().css_to_xpath(selector))
        assert select(root, selector) == expected, selector
        assert select(root, f":is({selector})") == expected, selector
        assert root.xpath(" | ".join(as_xpaths(selector))) == expected, selector
        assert select(item, selector) == item.xpath(HTMLTranslator().css_to_xpath(selector, "descendant::")), selector


@pytest.mark.parametrize("seed", range(2))
def test_any_text_is_refused_or_can_be_evaluated(seed):
    random = Random(seed)
    root = parse_html(random_html(random))
    accepted = []
    for _ in range(1500):
        with suppress(ValueError):
            accepted.append(compile_selector("".join(random.choices(PIECES, k=random.randint(1, 6)))))
    assert len(accepted) > 100
    for selector in accepted:
        is_xpath = selector.source.strip().startswith(("/", "./", "../", "("))
        with suppress(*[ConfigError] * is_xpath):
            assert all(isinstance(node, str) or node in root.iter() for node in selector(root))
