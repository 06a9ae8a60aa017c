"""The examples in the README and the docs run, and their links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from crosssum.cli import commands

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(kind):
    found = (re.findall(rf"```{kind}\n(.*?)```", page.read_text("utf-8"), re.S) for page in PAGES)
    return [block for on_page in found for block in on_page]


@pytest.mark.parametrize("code", blocks("python"), ids=lambda _: "python")
def test_a_python_example_runs(code, capsys):
    exec(code, {})
    assert capsys.readouterr().out


@pytest.mark.parametrize("lines", blocks("console"), ids=lambda _: "console")
def test_a_command_example_runs(lines, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in lines.splitlines():
        result = CliRunner().invoke(commands, shlex.split(line, comments=True)[1:])
        assert result.exit_code == 0 and result.stdout, line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
