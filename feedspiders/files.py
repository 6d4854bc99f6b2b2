"""Writing a file so that a reader sees the old one or the new one, whatever happens meanwhile."""

import os
import shutil
from contextlib import suppress
from pathlib import Path


def write_atomically(path: Path, content: bytes) -> bool:
    """Whether the file had to change. The caller keeps other writers of `path` away."""
    with suppress(FileNotFoundError):
        if path.stat().st_size == len(content) and path.read_bytes() == content:
            return False
    path.parent.mkdir(parents=True, exist_ok=True)
    # Always the same name, so that what a killed run leaves is used up by the next.
    draft = path.with_name(f".{path.name}.tmp")
    try:
        with draft.open("wb") as stream:
            with suppress(FileNotFoundError):
                # A config that only its owner may read must stay so.
                shutil.copymode(path, draft)
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise OSError(error.errno, error.strerror, str(path)) from None
    return True
