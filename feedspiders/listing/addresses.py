"""The address in a field's value."""

import re

from feedspiders.markup.urls import resolve

_ADDRESS = re.compile(r'(?:https?://|ftp://|mailto:)[^\s<>"]+', re.IGNORECASE)
# After a space, these show that the address has ended: markup, a second address, or a `srcset` descriptor.
_MORE_THAN_AN_ADDRESS = re.compile(r'[\n<>"]|\s(?:https?://|[0-9.]{1,6}[wx](?:,|$))')
_BARE_ORIGIN = re.compile(r"^[^/]*//[^/?#]++(?!/)")


def address_in(value: str, base_url: str, *, is_prose: bool = False) -> str | None:
    """The first absolute address in a value, else the value as a relative one. In prose, a space ends an address."""
    value = value.strip()
    if found := _ADDRESS.search(value):
        is_whole = found.start() == 0 and not is_prose and not _MORE_THAN_AN_ADDRESS.search(value, found.end())
        return resolve(base_url, value if is_whole else found[0])
    return resolve(base_url, value) if value else None


def with_path(url: str) -> str:
    """A site's own address ends in a slash. The rest stays as it was requested."""
    return _BARE_ORIGIN.sub(r"\g<0>/", url)
