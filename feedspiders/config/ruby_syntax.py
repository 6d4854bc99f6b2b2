"""Rewrites a Ruby regular expression for the `regex` library (version 1 behaviour, MULTILINE on)."""

import re
from dataclasses import dataclass

MAX_NESTING = 50
# The library writes out counted repeats when it compiles, where no time-out applies.
MAX_UNROLLED = 10_000

_ESCAPE = r"\\(?:[pP]\{[^{}]*\}|u\{[0-9a-fA-F ]+\}|u[0-9a-fA-F]{4}|x[0-9a-fA-F]{1,2}|[0-9]{1,3}|c[A-Za-z]|.)"
_TOKEN = re.compile(
    rf"""(?P<reference>\\[kg](?:<\w+>|'\w+'))
    |(?P<escape>{_ESCAPE})
    |(?P<comment>\(\?\#[^)]*\))
    |(?P<flags>\(\?(?:[imxsadu]+|[imxsadu]*-[imxs]+)[:)])
    |(?P<open>\((?:\?(?:[:=!>]|<[=!]|P?<\w+>|'\w+'|\(\w+\)))?)
    |(?P<repeat>[*+?][?+]?|\{{(?:[0-9]+,[0-9]*|,[0-9]+)\}}\??|\{{[0-9]+\}})
    |(?P<other>.)""",
    re.DOTALL | re.VERBOSE,
)
_CLASS_TOKEN = re.compile(rf"{_ESCAPE}|\[:\^?[a-z]+:\]|\[\^?\]?|&&|-+|.", re.DOTALL)

_ASCII_SETS = {"w": "a-zA-Z0-9_", "d": "0-9", "s": r" \t\r\n\f\v", "h": "0-9a-fA-F"}
_SETS = {rf"\{name}": f"[{members}]" for name, members in _ASCII_SETS.items()}
_SETS |= {rf"\{name.upper()}": f"[^{members}]" for name, members in _ASCII_SETS.items()}
# The library's own digits are ASCII only.
_POSIX_SETS = {"[:digit:]": r"\p{Nd}", "[:^digit:]": r"\P{Nd}", "[:alnum:]": r"[\p{Alphabetic}\p{Nd}]"}
_OUTSIDE_CLASS = {
    **{same: same for same in (r"\A", r"\B", r"\G", r"\K", r"\R", r"\X", ".", "$")},
    r"\z": r"\Z",
    r"\Z": r"(?=\n?\Z)",
    # Ruby sees no line after a final line break.
    "^": r"(?:^(?!(?<=\n)\Z))",
}


def translate(pattern: str) -> str:
    """Raises ValueError for what Ruby would refuse and the library would not, and past the limits."""
    return _Translator(pattern).run()


@dataclass(slots=True)
class _Group:
    start: int
    extended: bool
    size: int = 0


class _Translator:
    def __init__(self, pattern: str) -> None:
        self.pattern = pattern
        self.position = 0
        self.parts: list[str] = []
        self.groups = [_Group(0, extended=False)]
        # The atom that a quantifier would repeat.
        self.last: _Group | None = None

    def run(self) -> str:
        while token := _TOKEN.match(self.pattern, self.position):
            self.position = token.end()
            self.read(token.lastgroup, token[0])
        return "".join(self.parts)

    def read(self, kind: str | None, text: str) -> None:
        if kind == "reference":
            self.atom(rf"\g<{text[3:-1]}>" if text[1] == "k" else _call(text[3:-1]))
        elif kind == "escape":
            self.atom(_OUTSIDE_CLASS.get(text) or _escape(text))
        elif kind == "flags":
            self.flags(text)
        elif kind == "open":
            self.open(f"(?<{text[3:-1]}>" if text.endswith("'") else text, self.groups[-1].extended)
        elif kind == "repeat":
            self.repeat(text)
        elif kind == "other":
            self.character(text)

    def character(self, text: str) -> None:
        if self.groups[-1].extended and (text.isspace() or text == "#"):
            if text == "#":
                self.position = self.pattern.find("\n", self.position) + 1 or len(self.pattern)
        elif text == "[":
            self.atom(self.character_class())
        elif text == ")":
            self.close()
        elif text == "|":
            self.parts.append(text)
            self.last = None
        elif text == "\\":
            raise ValueError("it ends in a backslash")
        else:
            self.atom(_OUTSIDE_CLASS.get(text) or re.escape(text))

    def atom(self, text: str) -> None:
        self.last = _Group(len(self.parts), extended=False, size=1)
        self.groups[-1].size += 1
        self.parts.append(text)

    def flags(self, text: str) -> None:
        on, _, off = text[2:-1].replace("m", "s").partition("-")
        extended = "x" in on or (self.groups[-1].extended and "x" not in off)
        flags = re.sub("[xadu]", "", f"{on}-{off}").rstrip("-")
        if text.endswith(":"):
            self.open(f"(?{flags}:", extended)
        else:
            self.groups[-1].extended = extended
            self.parts.append(f"(?{flags})" if flags else "")
            self.last = None

    def open(self, text: str, extended: bool) -> None:
        if len(self.groups) > MAX_NESTING:
            raise ValueError(f"its groups are nested more than {MAX_NESTING} deep")
        self.groups.append(_Group(len(self.parts), extended, size=1))
        self.parts.append(text)
        self.last = None

    def close(self) -> None:
        if len(self.groups) == 1:
            raise ValueError("a ) closes nothing")
        self.last = self.groups.pop()
        self.groups[-1].size += self.last.size
        self.parts.append(")")

    def repeat(self, text: str) -> None:
        if self.last is None:
            raise ValueError(f"{text} has nothing to repeat")
        least = int(text.strip("{}?").partition(",")[0] or 0) if text.startswith("{") else text.startswith("+")
        self.groups[-1].size += self.last.size * least
        self.last.size += self.last.size * least
        if self.groups[-1].size > MAX_UNROLLED + len(self.pattern):
            raise ValueError(f"its repeats multiply to more than {MAX_UNROLLED:,}")
        # Ruby stacks quantifiers: `x{2,}+` is `(?:x{2,})+`, not possessive.
        self.parts[self.last.start] = "(?:" + self.parts[self.last.start]
        self.parts.append(")" + text)

    def character_class(self) -> str:
        parts, depth = [], 0
        for token in _CLASS_TOKEN.finditer(self.pattern, self.position - 1):
            text = token[0]
            depth += (text.startswith("[") and not text.startswith("[:")) - (text == "]")
            parts.append(_class_member(text))
            if depth == 0:
                self.position = token.end()
                return "".join(parts) if len(parts) > 1 else f"[{text[1:]}"
        raise ValueError("a [ is never closed")


def _call(group: str) -> str:
    return f"(?{group})" if group.isdigit() else f"(?&{group})"


def _class_member(text: str) -> str:
    if text.startswith("\\") and len(text) > 1:
        return _escape(text)
    if text in _POSIX_SETS:
        return _POSIX_SETS[text]
    if text.startswith("--"):
        return r"\-" * len(text)
    return text if text[0] in "[]-" or text == "&&" else re.escape(text)


def _escape(text: str) -> str:
    letter, rest = text[1], text[2:]
    if text in _SETS:
        return _SETS[text]
    if letter in "ux" and rest:
        return "".join(rf"\U{int(code, 16):08x}" for code in rest.strip("{}").split())
    if letter == "c" and rest:
        return rf"\x{ord(rest) & 0x1F:02x}"
    if letter == "e":
        return r"\x1b"
    # Any other escaped character stands for itself.
    return text if rest or letter in "abfnrtv0123456789" else re.escape(letter)
