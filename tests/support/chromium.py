"""A real browser: the one that feedspiders would launch. A machine without one fails these tests."""

import subprocess
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from feedspiders.browser import chromium


@cache
def executable():
    if found := chromium.find():
        return found
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        downloaded = playwright.chromium.executable_path
    assert Path(downloaded).exists(), "these tests need Chromium; `make chromium` installs it"
    return downloaded


@contextmanager
def open_chromium():
    """Playwright keeps an event loop running in this thread, so close it before another module's tests start."""
    from playwright.sync_api import sync_playwright

    path = executable()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, chromium_sandbox=chromium.can_use_sandbox())


@contextmanager
def debuggable_chromium(profile: Path, *arguments):
    """A Chromium that takes CDP connections. Gives its port and the path of its WebSocket."""
    sandbox = () if chromium.can_use_sandbox() else ("--no-sandbox",)
    listening = ("--headless", "--no-startup-window", "--remote-debugging-port=0", f"--user-data-dir={profile}")
    command = [executable(), *chromium.ARGUMENTS, *sandbox, *listening, *arguments]
    announcement = profile / "DevToolsActivePort"
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            while not (announcement.exists() and "/" in announcement.read_text()):
                assert process.poll() is None, "Chromium did not start"
                time.sleep(0.02)
            port, path = announcement.read_text().split()
            yield int(port), path
        finally:
            process.terminate()
