import json
import os
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

import crosssum
from crosssum.cli import commands
from tests.apart import needs_posix, run_apart


def run(*arguments):
    return CliRunner().invoke(commands, list(map(str, arguments)), catch_exceptions=False)


def test_summarize_prints_what_the_engine_gives(ferry):
    expected = crosssum.summarize(ferry, budget=crosssum.Budget(40), d=0.2)
    arguments = ("summarize", "--sample", "ferry", "--budget", 40, "--d", 0.2)
    assert run(*arguments).stdout == expected.text + "\n"
    assert json.loads(run(*arguments, "--json").stdout)["objective"] == expected.objective


def test_length_and_optimum(ferry):
    assert json.loads(run("length", "sample_data/ferry", "--json").stdout)["words"] == 60
    best = json.loads(run("optimum", "--sample", "ferry", "--json").stdout)
    assert best["proven"]
    assert best["objective"] == crosssum.optimum(ferry).objective


def test_every_process_gives_the_same_summary():
    command = [sys.executable, "-m", "crosssum", "summarize", "--sample", "library", "--json"]
    outputs = {
        subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12"
    }
    assert len(outputs) == 1


def test_translate_and_align_print_a_line_for_each_line(tmp_path):
    (tmp_path / "a").write_text("The river rose.\n\nNine died.\n")
    first, blank, last = run("translate", tmp_path / "a").stdout.splitlines()
    assert ("河" in first, blank, "死" in last) == (True, "", True)
    (tmp_path / "b").write_text("river rises ||| 河流 上涨\n", encoding="utf-8")
    assert run("align", tmp_path / "b").stdout == "0-0 1-1\n"


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "empty"), (bytes(range(256)) * 9, "not a text file"), (b"a " * 11_000_000, "20 MB")],
    ids=["empty", "binary", "oversized"],
)
def test_a_bad_file_is_named(tmp_path, data, cause):
    (tmp_path / "bad.txt").write_bytes(data)
    result = run("summarize", tmp_path / "bad.txt")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "bad.txt" in result.stderr
    assert cause in result.stderr


@pytest.mark.parametrize("budget", ["abc", "-5", "0", "300 chars"])
def test_a_bad_budget_is_quoted_as_it_was_given(budget):
    result = run("summarize", "--sample", "ferry", "--budget", budget)
    assert (result.exit_code, result.stdout) == (2, "")
    assert budget in result.stderr
    assert f"{budget} chars" not in result.stderr


def test_saving_into_a_missing_folder_is_bad_input(tmp_path):
    result = run("summarize", "--sample", "ferry", "--save", tmp_path / "missing" / "saved.json")
    assert result.exit_code == 2
    assert "saved.json" in result.stderr


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "w.crosssum.json"
    run("summarize", "--sample", "ferry", "--save", path)
    return path


@needs_posix
def test_a_full_disk_leaves_the_saved_workspace(saved):
    before = saved.read_bytes()
    result = run_apart("summarize", saved, "--d", 0.2, "--save", saved, largest_file=1000)
    assert result.returncode == 2
    assert f"{saved}: File too large" in result.stderr
    assert (saved.read_bytes(), list(saved.parent.iterdir())) == (before, [saved])


def test_a_read_only_workspace_is_not_replaced(saved):
    before = saved.read_bytes()
    saved.chmod(0o444)
    result = run("summarize", saved, "--d", 0.2, "--save", saved)
    assert (result.exit_code, saved.read_bytes()) == (2, before)
    assert "read-only" in result.stderr


def test_an_interrupt_leaves_the_saved_workspace(saved, monkeypatch):
    before = saved.read_bytes()
    monkeypatch.setattr(os, "fsync", lambda file: signal.default_int_handler(signal.SIGINT, None))
    assert run("summarize", saved, "--d", 0.2, "--save", saved).exit_code == 1
    assert (saved.read_bytes(), list(saved.parent.iterdir())) == (before, [saved])


@needs_posix
def test_saving_again_keeps_a_link_and_the_permissions(saved):
    before, link = saved.read_bytes(), saved.with_name("link.crosssum.json")
    link.symlink_to(saved)
    saved.chmod(0o600)
    assert run("summarize", link, "--d", 0.2, "--save", link).exit_code == 0
    assert link.is_symlink() and saved.read_bytes() != before
    assert saved.stat().st_mode & 0o777 == 0o600


@needs_posix
def test_a_full_disk_under_the_output_is_one_line(tmp_path):
    with (tmp_path / "out.txt").open("w") as file:
        result = run_apart("--help", largest_file=10, stdout=file)
    assert (result.returncode, result.stderr) == (2, "Error: [Errno 27] File too large\n")
