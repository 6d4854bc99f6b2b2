"""scrapyd-deploy builds its egg through this file. The project itself is described in pyproject.toml."""

from setuptools import setup

setup()
