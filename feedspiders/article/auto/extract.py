"""The steps from a page to its article."""

from feedspiders.article.auto.choose import choose_blocks
from feedspiders.article.auto.footnotes import footnotes_of
from feedspiders.article.auto.media import choose_media
from feedspiders.article.auto.model import Model
from feedspiders.article.auto.prune import prune
from feedspiders.article.auto.survey import survey_page
from feedspiders.article.auto.trim import trim
from feedspiders.markup.tree import Element


def extract(root: Element, title: str | None, model: Model) -> Element | None:
    survey = survey_page(root, title)
    if survey is None:
        return None
    blocks = choose_blocks(survey, model.chances(survey))
    if not blocks.any():
        return None
    media, captions = choose_media(survey, blocks)
    body = prune(survey.outline, blocks | captions | footnotes_of(survey, blocks), media)
    trim(body)
    return body
