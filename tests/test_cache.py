"""Whatever happens to the cache, the results are the same."""

import shutil

import pytest

from crosssum import cache
from crosssum.workspace import samples
from tests.apart import needs_posix, run_apart

DAMAGE = {
    "emptied": lambda data: b"",
    "cut": lambda data: data[: len(data) // 2],
    "overwritten": lambda data: b"shopping list\n" * 500,
    "header": lambda data: data[:18] + b"\xff" + data[19:].replace(b"river", b"rover"),
    "schema": lambda data: data.replace(b"checksum", b"ch\xff(ksum"),
    "column": lambda data: data.replace(b"checksum", b"chocksum"),
    "value": lambda data: data.replace(b"river", b"rover").replace("河".encode(), "湖".encode()),
}


@pytest.fixture
def restart(tmp_path, monkeypatch):
    """An empty cache, and a function that forgets what is in memory."""
    monkeypatch.setenv("CROSSSUM_CACHE", str(tmp_path))
    monkeypatch.setattr(cache, "_in_memory", {})
    return cache._in_memory.clear


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_value_is_made_once_more(tmp_path, restart, caplog, damage):
    made, path = [], tmp_path / "tables.db"

    def value():
        restart()
        return cache.kept("words", lambda: made.append(1) or "river " * 5000)

    assert (value(), value(), len(made)) == ("river " * 5000, "river " * 5000, 1)
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    assert (value(), value(), len(made)) == ("river " * 5000, "river " * 5000, 2)
    assert caplog.messages == []


def test_a_value_follows_its_files_and_libraries(tmp_path, restart, monkeypatch):
    source = tmp_path / "source.txt"
    for text, version, made in ("a", "1", "first"), ("b", "1", "second"), ("b", "2", "third"):
        restart()
        source.write_text(text)
        monkeypatch.setattr(cache, "version", {"library": version}.get)
        assert cache.kept("words", made.lower, [source], ["library"]) == made


def test_a_prepared_sample_comes_from_the_disk(ferry, restart, monkeypatch):
    assert samples.prepared_sample("ferry", "zh") == ferry
    restart()
    monkeypatch.setattr(samples, "load", lambda *_: pytest.fail("it was prepared again"))
    assert samples.prepared_sample("ferry", "zh") == ferry


@pytest.fixture(scope="module")
def healthy(tmp_path_factory):
    """A command that needs every table, the cache that it fills, and what it prints."""
    folder = tmp_path_factory.mktemp("healthy")
    (folder / "a.txt").write_text("The river flooded a vineyard on Monday. Nine pickers fled.")
    command = ("summarize", folder / "a.txt", "--json", "--language=zh")
    return command, folder / "cache", run_apart(*command, CROSSSUM_CACHE=folder / "cache")


def test_garbled_tables_change_no_summary(tmp_path, healthy):
    command, filled, expected = healthy
    for path in filled.iterdir():
        (tmp_path / path.name).write_bytes(DAMAGE["value"](path.read_bytes()))
    result = run_apart(*command, CROSSSUM_CACHE=tmp_path)
    assert (result.returncode, result.stdout, result.stderr) == (
        0,
        expected.stdout,
        expected.stderr,
    )


@needs_posix
@pytest.mark.parametrize("fault", ["full", "under a file"])
def test_an_unwritable_cache_costs_one_line(tmp_path, healthy, fault):
    command, _filled, expected = healthy
    if fault == "under a file":  # permissions would not stop root
        (tmp_path / "above").touch()
    limit = 100_000 if fault == "full" else None
    result = run_apart(*command, largest_file=limit, CROSSSUM_CACHE=tmp_path / "above" / "cache")
    warning, rest = result.stderr.split("\n", 1)
    assert (result.returncode, result.stdout, rest) == (0, expected.stdout, expected.stderr)
    assert "cannot be written" in warning


@needs_posix
def test_a_full_disk_keeps_what_is_stored(tmp_path, healthy):
    command, filled, expected = healthy
    shutil.copytree(filled, tmp_path, dirs_exist_ok=True)
    before = (tmp_path / "tables.db").read_bytes()
    code = "from crosssum.cache import kept; on_disk('more', lambda: bytes(10**6))"
    assert (
        "cannot be written" in run_apart(code=code, largest_file=0, CROSSSUM_CACHE=tmp_path).stderr
    )
    assert (tmp_path / "tables.db").read_bytes() == before
    assert run_apart(*command, largest_file=0, CROSSSUM_CACHE=tmp_path).stderr == expected.stderr
