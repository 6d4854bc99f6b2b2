import pytest

from feedspiders.markup.document import parse
from feedspiders.markup.obstacles import challenge, is_app_shell
from feedspiders.markup.page import Page

LINKS = '<a href="/story">A story about the harbour</a>' * 12


def document(html, headers=None):
    return parse(Page("https://a.test/", html.encode(), headers or {}))


@pytest.mark.parametrize(
    ("html", "headers", "service"),
    [
        ("<title>Just a moment...</title>", {}, "Cloudflare"),
        ('<script src="https://ct.captcha-delivery.com/c.js"></script>', {}, "DataDome"),
        (LINKS, {"x-vercel-mitigated": "challenge"}, "Vercel"),
    ],
)
def test_challenge_is_named(html, headers, service):
    assert challenge(document(html, headers)) == service


@pytest.mark.parametrize(
    "html", [f"<title>Just a moment</title>{LINKS}", f"<p>_cf_chl_opt</p>{LINKS}", "<p>We are checking the security"]
)
def test_page_that_talks_of_challenges_is_none(html):
    assert challenge(document(html)) is None


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<script src=app.js></script>", True),
        (f'{LINKS}<div id="root"></div><script src=app.js></script>', True),
        (f"{LINKS}<noscript>Please enable JavaScript</noscript><script src=app.js></script>", True),
        (f'<div id="root">{LINKS}</div><script src=app.js></script>', False),
        ("<p>Nothing yet", False),
    ],
    ids=lambda value: str(value)[-60:],
)
def test_app_shell_has_scripts_and_no_content(html, expected):
    assert is_app_shell(document(html)) is expected
