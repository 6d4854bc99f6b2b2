from contextlib import ExitStack
from datetime import UTC, datetime

import pytest

from feedspiders.article.rules.library import RuleLibrary
from feedspiders.authoring.pick.editor import Editor
from feedspiders.authoring.pick.server import serve
from feedspiders.authoring.pick.start import Plan, open_drafts
from feedspiders.markup.document import parse


@pytest.fixture
def pick(tmp_path, monkeypatch):
    """Serves the picker for a page, saving into `tmp_path`, and gives its address."""
    monkeypatch.chdir(tmp_path)
    with ExitStack() as servers:

        def start(page, load=None):
            document = parse(page)
            drafts = open_drafts(document, Plan(url=page.url, library=RuleLibrary([])), datetime.now(UTC))
            return servers.enter_context(serve(Editor(document, drafts, lambda draft: None), load))

        yield start
