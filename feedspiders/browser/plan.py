"""What is done with a page before it is captured. Only a listing has steps, and something to wait for."""

from dataclasses import dataclass
from typing import Self

from scrapy import Request
from scrapy.settings import BaseSettings

from feedspiders.config.request import Preload, ScrollDown
from feedspiders.network.context import context_of

_BOTASAURUS_SCROLL = ScrollDown(iterations=5)


@dataclass(frozen=True, slots=True)
class Plan:
    """`awaited` is a selector, which is given `patience` seconds to match."""

    preload: Preload
    awaited: str | None
    patience: float

    @classmethod
    def of(cls, request: Request, settings: BaseSettings) -> Self:
        patience = settings.getfloat("FEEDSPIDERS_BROWSER_WAIT")
        if not request.meta.get("is_listing"):
            return cls(Preload(), None, patience)
        config = context_of(request).config
        preload, botasaurus = config.request.browserless.preload, config.request.botasaurus
        if botasaurus.scroll and not preload.scroll_down:
            preload = preload.model_copy(update={"scroll_down": _BOTASAURUS_SCROLL})
        items = config.selectors.items.selector if config.selectors and config.selectors.items else None
        return cls(preload, botasaurus.wait_for_selector or items, botasaurus.wait_timeout_seconds or patience)

    @property
    def buttons(self) -> tuple[str, ...]:
        return tuple(click.selector for click in self.preload.click_selectors)
