import pytest

from feedspiders.markup.text import visible_text
from feedspiders.markup.tree import parse_fragment

PARAGRAPHS = [
    "The harbour board voted on Tuesday to deepen the main channel, ending a dispute that has kept the largest ferries "
    "out of the port for three winters.",
    "Work will begin in April, when a dredger arrives from the north, and should be finished before the autumn gales, "
    "according to the board's engineer.",
    "Fishermen, who had feared for the mussel beds, won a promise that the spoil will be carried well out to sea and "
    "that the water will be tested every week.",
    "The ferry company welcomed the decision, but said that it would not restore the night crossing until it had seen "
    "the new soundings for itself.",
]
MENU = "".join(f'<li><a href="/{name}">{name}</a></li>' for name in ("News", "Sport", "Weather", "Tides", "Contact"))


@pytest.fixture
def paragraphs():
    return PARAGRAPHS


@pytest.fixture
def page():
    """The body of a news page, with `middle` after the second paragraph of its story."""

    def page(middle="", *, lead="", end="", after="", paragraphs=PARAGRAPHS):
        first, second, *rest = (f"<p>{text}</p>" for text in paragraphs)
        return (
            f'<div class="top"><ul>{MENU}</ul></div><main><article><header><h1>Channel to be deepened</h1>{lead}'
            f'</header><div class="text">{first}{second}{middle}{"".join(rest)}{end}</div></article>{after}</main>'
            f"<footer><ul>{MENU}</ul><p>© 2026 The Harbour Post. All rights reserved.</p></footer>"
        )

    return page


@pytest.fixture
def extract(read):
    """The tree of the article that is found in a page's body."""
    return lambda body: parse_fragment(read(body, head="<title>Channel to be deepened</title>").html)


@pytest.fixture
def text(extract):
    return lambda body: visible_text(extract(body))
