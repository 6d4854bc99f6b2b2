"""The address in a field's value, and the type of the file at an address."""

import re

from feedspiders.items import Enclosure
from feedspiders.markup.urls import resolve

_ADDRESS = re.compile(r'(?:https?://|ftp://|mailto:)[^\s<>"]+', re.IGNORECASE)
# After a space, these show that the address has ended: markup, a second address, or a `srcset` descriptor.
_MORE_THAN_AN_ADDRESS = re.compile(r'[\n<>"]|\s(?:https?://|[0-9.]{1,6}[wx](?:,|$))')
_BARE_ORIGIN = re.compile(r"^[^/]*//[^/?#]++(?!/)")
_EXTENSION = re.compile(r"[^/]*//[^/?#]*+/[^?#]*\.(\w{1,5})(?:[?#]|$)")
# Python's own table differs from one machine to the next, and lacks much of what podcasts use.
_MEDIA_TYPES = {
    "aac": "audio/aac", "flac": "audio/flac", "m4a": "audio/mp4", "m4b": "audio/mp4", "mp3": "audio/mpeg",
    "oga": "audio/ogg", "ogg": "audio/ogg", "opus": "audio/ogg", "wav": "audio/wav", "weba": "audio/webm",
    "avi": "video/x-msvideo", "m4v": "video/mp4", "mkv": "video/x-matroska", "mov": "video/quicktime",
    "mp4": "video/mp4", "mpeg": "video/mpeg", "mpg": "video/mpeg", "ogv": "video/ogg", "webm": "video/webm",
    "avif": "image/avif", "bmp": "image/bmp", "gif": "image/gif", "jpeg": "image/jpeg", "jpg": "image/jpeg",
    "png": "image/png", "svg": "image/svg+xml", "tif": "image/tiff", "tiff": "image/tiff", "webp": "image/webp",
    "csv": "text/csv", "htm": "text/html", "html": "text/html", "ics": "text/calendar", "txt": "text/plain",
    "doc": "application/msword", "epub": "application/epub+zip", "gz": "application/gzip", "json": "application/json",
    "pdf": "application/pdf", "torrent": "application/x-bittorrent", "xml": "application/xml", "zip": "application/zip",
}  # fmt: skip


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


def web_address(reference: str | None, base_url: str) -> str | None:
    """An absolute http or https address, which is all that media may have."""
    url = resolve(base_url, reference) if reference and not reference.isspace() else None
    return url if url and url[:4].lower() == "http" else None


def enclosure_at(url: str, declared_type: str | None = None, fallback: str = "application/octet-stream") -> Enclosure:
    if declared_type:
        return Enclosure(url, declared_type)
    extension = _EXTENSION.match(url)
    return Enclosure(url, _MEDIA_TYPES.get(extension[1].lower(), fallback) if extension else fallback)
