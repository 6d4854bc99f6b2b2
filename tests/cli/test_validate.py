from pathlib import Path

import pytest
from click.testing import CliRunner

from feedspiders.cli import main

GOOD = "channel: {url: 'https://site.test/'}\n"


@pytest.fixture
def validate(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def validate(*args, **files):
        for stem, text in files.items():
            Path(f"{stem}.yml").write_text(text)
        return CliRunner().invoke(main, ["validate", *args])

    return validate


def test_warnings_leave_a_config_valid(validate):
    result = validate("a.yml", a=GOOD + "histroy: {}")
    assert (result.exit_code, result.stdout) == (0, "1 valid, 0 invalid\n")
    assert result.stderr == "warning: a.yml:2: histroy: unknown key, ignored; did you mean `history`?\n"


def test_every_bad_config_of_a_folder_is_reported(validate):
    result = validate(".", a="channel: {}", b=GOOD, c="[")
    assert (result.exit_code, result.stdout) == (2, "1 valid, 2 invalid\n")
    assert [line.partition(":")[0] for line in result.stderr.splitlines()] == ["a.yml", "c.yml"]


def test_name_checks_one_feed_of_several(validate):
    assert validate("a.yml", a=f"feeds:\n  one:\n    {GOOD}  two: {{}}").stdout == "1 valid, 1 invalid\n"
    assert validate("a.yml", "one").stdout == "1 valid, 0 invalid\n"
    assert "did you mean `one`?" in validate("a.yml", "onee").stderr


def test_params_take_several_values(validate):
    assert validate("a.yml", a="channel: {url: '%{site}/%{path}'}").exit_code == 2
    assert validate("a.yml", "--params", "site:https://site.test", "path:news").exit_code == 0
    assert "name:value" in validate("a.yml", "--params", "site").stderr


def test_nothing_to_check_is_an_error(validate):
    assert validate(".").stderr == "no .yml or .yaml files in .\n"
    assert validate("a.yml", "typo.yml", a=GOOD).stderr == "typo.yml: no such file or folder\n"
