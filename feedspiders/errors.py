"""The failures that a user can act on. Each message names the cause and, where there is one, the next step."""


class FeedspidersError(Exception):
    """Shown as its message alone. It must stay picklable, because worker processes raise it too."""

    exit_code = 1


class ConfigError(FeedspidersError):
    """A config, or the way that a command was called, is wrong."""

    exit_code = 2


class PageError(FeedspidersError):
    """A page arrived, but is not what it should be: unreadable, past a limit, or a bot challenge."""


class NoItemsError(PageError):
    """A page was read and holds no items."""


def explain(error: Exception) -> str:
    if isinstance(error, FeedspidersError | OSError):
        return str(error)
    return f"unexpected {type(error).__name__}: {error}. Please report it."
