"""The failures that a user can act on. Each message names the cause and, where there is one, the next step."""

import re

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


class FeedspidersError(Exception):
    """Shown as its message alone. It must stay picklable, because worker processes raise it too."""

    exit_code = 1

    def __str__(self) -> str:
        """A message may quote a page or a header, which must not get to drive a terminal."""
        return without_controls(super().__str__())


class ConfigError(FeedspidersError):
    """A config, or the way that a command was called, is wrong."""

    exit_code = 2


class PageError(FeedspidersError):
    """A page arrived, but is not what it should be: unreadable, past a limit, or a bot challenge."""


class NoItemsError(PageError):
    """A page was read and holds no items."""


def without_controls(text: str) -> str:
    """Control characters other than the line break are written as escapes."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def explain(error: Exception) -> str:
    if isinstance(error, FeedspidersError | OSError):
        return str(error)
    return f"unexpected {type(error).__name__}: {error}. Please report it."
