"""The project as someone else's machine gets it: a copy of the checkout, and a Python that lacks the package."""

import shutil
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).parents[2]
_SHIPPED = ("feedspiders", "configs", "site_config", "pyproject.toml", "setup.py", "scrapy.cfg", "README.md", "LICENSE")


def copy_checkout(folder):
    folder.mkdir()
    for name in _SHIPPED:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, folder / name, symlinks=True, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(ROOT / name, folder)
    return folder


def python_with_only_the_dependencies(folder):
    venv.create(folder, symlinks=True)
    (packages,) = folder.glob("lib/python*/site-packages")
    for installed in Path(sysconfig.get_path("purelib")).iterdir():
        if "feedspiders" not in installed.name:
            (packages / installed.name).symlink_to(installed)
    return folder / "bin/python"
