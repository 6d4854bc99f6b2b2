"""Between the page's script and the drafts: a gesture comes in, and all that the page should show goes out."""

from collections.abc import Callable, Mapping
from threading import Lock
from typing import Any, Literal

from pydantic import BaseModel

from feedspiders.authoring.pick.draft import Draft, WouldReplaceError
from feedspiders.authoring.pick.inert import inert_fragment
from feedspiders.errors import FeedspidersError
from feedspiders.markup.document import Document


class Gesture(BaseModel):
    """`element` is a place in the document's order."""

    mode: str
    action: Literal["show", "point", "add", "widen", "narrow", "write", "save", "replace"]
    field: str
    element: int = 0
    selector: str = ""


class Editor:
    """`drafts` are by mode, and the page opens on the first."""

    def __init__(self, document: Document, drafts: Mapping[str, Draft], on_save: Callable[[Draft], None]) -> None:
        self.document = document
        self.drafts = drafts
        self._on_save = on_save
        self._elements = list(document.root.iter())
        self._numbers = {element: number for number, element in enumerate(self._elements)}
        self._lock = Lock()

    def knows(self, gesture: Gesture) -> bool:
        draft = self.drafts.get(gesture.mode)
        return draft is not None and gesture.field in draft.selectors and 0 <= gesture.element < len(self._elements)

    def follow(self, gesture: Gesture) -> dict[str, Any]:
        draft, fault = self.drafts[gesture.mode], None
        with self._lock:
            try:
                self._apply(draft, gesture)
            except (FeedspidersError, OSError) as error:
                fault = error
            outcome = {"error": fault and str(fault), "wouldReplace": isinstance(fault, WouldReplaceError)}
            return outcome | self._view(draft)

    def _apply(self, draft: Draft, gesture: Gesture) -> None:
        match gesture.action:
            case "point" | "add":
                draft.point(gesture.field, self._elements[gesture.element], add=gesture.action == "add")
            case "widen":
                draft.widen(gesture.field)
            case "narrow":
                draft.narrow(gesture.field)
            case "write":
                draft.write(gesture.field, gesture.selector)
            case "save" | "replace":
                draft.save(replace=gesture.action == "replace")
                self._on_save(draft)

    def _view(self, draft: Draft) -> dict[str, Any]:
        try:
            preview, trouble = inert_fragment(draft.preview(), self.document.base_url), None
        except FeedspidersError as error:
            preview, trouble = "", str(error)
        return {
            "selectors": dict(draft.selectors),
            "matches": {name: [self._numbers[each] for each in draft.matches(name)] for name in draft.selectors},
            "preview": preview,
            "trouble": trouble,
            "text": draft.text(),
            "path": str(draft.path),
            "isSaved": draft.is_saved,
        }
