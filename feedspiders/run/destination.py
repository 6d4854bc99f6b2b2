"""The output folder, and a feed's files in it."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from feedspiders import __version__
from feedspiders.errors import ConfigError, printable, suggest
from feedspiders.files import write_atomically
from feedspiders.items import Feed
from feedspiders.markup.urls import is_web_address
from feedspiders.output.formats import FORMATS


@dataclass(frozen=True, slots=True)
class Destination:
    folder: Path
    formats: tuple[str, ...]
    base_url: str | None

    def __post_init__(self) -> None:
        for name in self.formats:
            if name not in FORMATS:
                raise ConfigError(printable(f"`{name}` is not a format; {suggest(name, FORMATS)}"))
        if self.base_url and not is_web_address(self.base_url):
            raise ConfigError("the base URL must start with http:// or https://")

    def files(self, name: str) -> tuple[str, ...]:
        return tuple(name + FORMATS[format_name].suffix for format_name in self.formats)

    def render(self, name: str, feed: Feed) -> dict[str, bytes]:
        """The content of each of the feed's files."""
        base = self.base_url and f"{self.base_url.rstrip('/')}/"
        return {
            file: FORMATS[format_name].render(feed, base and base + quote(file))
            for format_name, file in zip(self.formats, self.files(name), strict=True)
        }

    def write(self, files: Mapping[str, bytes]) -> bool:
        """Whether any file had to change."""
        changed = [write_atomically(self.folder / file, content) for file, content in files.items()]
        return any(changed)

    def stamp(self, name: str) -> str | None:
        """Stays the same for as long as writing the same feed again would change nothing. None if a file is missing."""
        try:
            stats = [(self.folder / file).stat() for file in self.files(name)]
        except OSError:
            return None
        settings = zlib.crc32(repr((__version__, self.formats, self.base_url)).encode())
        return " ".join([f"{settings:x}", *(f"{stat.st_size}:{stat.st_mtime_ns}" for stat in stats)])
