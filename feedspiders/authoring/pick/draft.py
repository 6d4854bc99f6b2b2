"""A file in the making, and the gestures that change it: point, widen, narrow and type."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import ClassVar, NamedTuple

from feedspiders.errors import ConfigError
from feedspiders.files import write_atomically
from feedspiders.markup.css import compile_selector
from feedspiders.markup.document import Document
from feedspiders.markup.text import visible_text
from feedspiders.markup.tree import Element

_MAX_STEPS = 12  # each is a search of the page


class Field(NamedTuple):
    """A field that `is_list` has a selector on each line, and every click adds one."""

    name: str
    label: str
    hint: str
    when_empty: str = "none"
    is_list: bool = False


class _Focus(NamedTuple):
    """The part of a selector that widening works on: its `element`, what was `clicked`, and the parts `before` it."""

    element: Element
    clicked: Element
    before: str


class WouldReplaceError(ConfigError):
    """The file is there already, with something that this draft did not write."""


class Draft(ABC):
    """A gesture that cannot be followed raises ConfigError, and changes nothing."""

    label: ClassVar[str]
    fields: ClassVar[tuple[Field, ...]]

    def __init__(self, document: Document, path: Path) -> None:
        self.document = document
        self.path = path
        self.selectors = {field.name: "" for field in self.fields}
        self._focus: dict[str, _Focus] = {}
        self._saved: bytes | None = None

    @abstractmethod
    def text(self) -> str: ...

    @abstractmethod
    def preview(self) -> str:
        """HTML of what `text` gives for this page. Raises FeedspidersError if that is nothing."""

    @abstractmethod
    def trial_arguments(self) -> list[str]:
        """Those of the command that uses the saved file."""

    @abstractmethod
    def _find(self, name: str, selector: str) -> list[Element]: ...

    @abstractmethod
    def _meant_by(self, name: str, clicked: Element) -> Element:
        """A click lands on the innermost element, which is seldom the one that is wanted."""

    @abstractmethod
    def _selector_for(self, name: str, element: Element) -> str | None: ...

    def matches(self, name: str) -> list[Element]:
        return [element for line in self.selectors[name].splitlines() for element in self._find(name, line)]

    def write(self, name: str, selector: str) -> None:
        lines = list(dict.fromkeys(filter(None, map(str.strip, selector.splitlines()))))
        for line in lines:
            try:
                compile_selector(line)
            except ValueError as error:
                raise ConfigError(str(error)) from None
            self._find(name, line)
        self.selectors[name] = ("\n" if self._is_list(name) else " ").join(lines)
        self._focus.pop(name, None)

    def point(self, name: str, clicked: Element, *, add: bool = False) -> None:
        lines, around = self.selectors[name].splitlines(), {clicked, *clicked.iterancestors()}
        if self._is_list(name) and not around.isdisjoint(self.matches(name)):
            self.write(name, "\n".join(line for line in lines if around.isdisjoint(self._find(name, line))))
            return
        element = self._meant_by(name, clicked)
        if not (selector := self._selector_for(name, element)):
            raise ConfigError("No selector fits what was clicked. Try another part of it, or type one.")
        before = self.selectors[name] if add or self._is_list(name) else ""
        self._move(name, _Focus(element, clicked, before), selector)

    def widen(self, name: str) -> None:
        focus = self._focus_of(name)
        self._step(name, focus, focus.element.iterancestors(), "wider")

    def narrow(self, name: str) -> None:
        focus = self._focus_of(name)
        self._step(name, focus, _inwards(focus.element, focus.clicked), "narrower")

    @property
    def is_saved(self) -> bool:
        return self._saved == self.text().encode()

    def save(self, *, replace: bool = False) -> None:
        self.preview()
        content = self.text().encode()
        if not replace and self.path.exists() and self.path.read_bytes() not in (self._saved, content):
            raise WouldReplaceError(f"{self.path} is there already.")
        write_atomically(self.path, content)
        self._saved = content

    def _is_list(self, name: str) -> bool:
        return any(field.is_list for field in self.fields if field.name == name)

    def _focus_of(self, name: str) -> _Focus:
        if name in self._focus:
            return self._focus[name]
        before, _, last = self.selectors[name].rpartition("\n")
        if not last or not (found := self._find(name, last)):
            raise ConfigError("Click something first.")
        return _Focus(found[0], found[0], before)

    def _step(self, name: str, focus: _Focus, candidates: Iterator[Element], direction: str) -> None:
        """Go on to the first element that makes a difference."""
        current = set(self.matches(name))
        for element in islice(candidates, _MAX_STEPS):
            if (selector := self._selector_for(name, element)) and not current.issuperset(self._find(name, selector)):
                self._move(name, focus._replace(element=element), selector)
                return
        raise ConfigError(f"There is nothing {direction} to choose.")

    def _move(self, name: str, focus: _Focus, selector: str) -> None:
        self.write(name, ("\n" if self._is_list(name) else ", ").join(filter(None, (focus.before, selector))))
        self._focus[name] = focus


def _inwards(element: Element, clicked: Element) -> Iterator[Element]:
    """Back toward what was clicked, and from there on toward the most text."""
    way_back = {clicked, *clicked.iterancestors()}
    while len(element):
        yield (element := max(element, key=lambda child: (child in way_back, len(visible_text(child)))))
