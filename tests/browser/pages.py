"""Script-built pages, and configs for them."""

import json

from tests.support.news import config
from tests.support.web import Reply

_HELPERS = """
const add = (...names) => names.forEach(name => document.querySelector("main").insertAdjacentHTML(
    "beforeend", `<article><a href="${name}">Story ${name}</a></article>`));
const load = url => fetch(url).then(answer => answer.json()).then(names => add(...names));
"""


def app(script, body=""):
    """In `script`, `add("a", "b")` shows stories, and `load(url)` shows those of a JSON list."""
    return f"<!DOCTYPE html><title>App</title><body><main></main>{body}<script>{_HELPERS}{script}</script>"


def names(*stories, delay=0):
    return Reply(json.dumps(stories), content_type="application/json", delay=delay)


def script(text):
    return Reply(text, content_type="text/javascript")


def rendered(url, *, preload=None, request=None, **keys):
    request = {"browserless": {"preload": preload or {}}, **(request or {})}
    return config(url, **{"strategy": "browserless", "request": request, **keys})
