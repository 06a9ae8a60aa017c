import hashlib
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from functools import partial
from types import SimpleNamespace
from zlib import crc32

import pytest
from click.testing import CliRunner
from loky import ProcessPoolExecutor

import crosssum
from crosssum.cli import clear_cache, commands
from crosssum.cluster import Document, Sentence
from crosssum.errors import InputError
from crosssum.reading.files import File
from crosssum.translation import cache, find_translator
from crosssum.translation.dictionary import draft
from crosssum.translation.protocol import is_usable
from crosssum.workspace.storage import Workspace, dump
from tests.stand_in import chinese_for, translate_documents

ENGLISH = ["The dam broke.", "Nine people died.", "Roads are shut."]


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CROSSSUM_CACHE", str(tmp_path))


class Recorder:
    name = identity = "neural"
    batch_size = 2

    def __init__(self, answers=None):
        self.answers, self.sent = answers or {}, []

    def translate(self, sentences):
        self.sent += sentences
        return [self.answers.get(sentence, chinese_for(sentence)) for sentence in sentences]


def documents(english=ENGLISH):
    return [Document("a", tuple(Sentence(sentence, None) for sentence in english))]


def test_only_what_lacks_chinese_is_translated_and_only_once():
    supplied = Document("b", (Sentence("It rained.", "下雨了。"), Sentence(None, "刮风了。")))
    translator, steps = Recorder(), []
    (first, second), notes = translate_documents(
        [*documents(ENGLISH * 2), supplied], translator, lambda _, *step: steps.append(step)
    )
    assert first.sentences == tuple(
        Sentence(english, chinese_for(english), translator="neural") for english in ENGLISH * 2
    )
    assert (second, notes, translator.sent) == (supplied, [], ENGLISH)
    assert steps == [(0, 3), (2, 3), (3, 3)]


def test_an_interrupted_run_keeps_what_it_finished():
    def interrupt(doing, done, total):
        if done:
            raise KeyboardInterrupt

    translator = Recorder()
    with pytest.raises(KeyboardInterrupt):
        translate_documents(documents(), translator, interrupt)
    translate_documents(documents(), translator)
    assert translator.sent == ENGLISH


def test_spoiled_translations_become_drafts_with_one_note():
    translator = Recorder({ENGLISH[0]: "", ENGLISH[2]: "道路道路道路封闭"})
    (document,), (_, note) = translate_documents(documents(), translator)
    assert [s.translator for s in document.sentences] == ["dictionary", "neural", "dictionary"]
    assert document.sentences[2].chinese == draft(ENGLISH[2])
    assert note.values["count"] == 2
    assert list(cache.look_up("neural", ENGLISH)) == [ENGLISH[1]]


@pytest.mark.parametrize(
    ("english", "chinese", "usable"),
    [
        ("Update", "更新", True),
        ("Update", "更新 更新", False),
        ("HOME", "家家家家家", False),
        ("SIGN IN", "请在这里输入您的名字和密码然后按下面的按钮登录", False),
        ("The dam broke.", "The dam broke.", False),
        ("The dam broke.", "The 坝 broke.", False),
        ("Thank you.", "谢谢。", True),
        ("It cost 1000000 yuan.", "花了1000000元。", True),
        ("Ana Ruiz met Tom Lee.", "Ana Ruiz会见Tom Lee。", True),
        ("Get out, get out!", "出去，出去！", True),
    ],
)
def test_guards(english, chinese, usable):
    assert is_usable(english, chinese) == usable


@pytest.mark.parametrize(
    ("name", "advice"),
    [("neural", "download-model"), ("server", "CROSSSUM_SERVER_URL"), ("other", "dictionary")],
)
def test_a_missing_translator_says_how_to_get_it(name, advice):
    with pytest.raises(InputError, match=advice):
        find_translator(name)


def test_the_cache_drops_its_oldest_and_can_be_cleared(monkeypatch):
    monkeypatch.setattr(cache, "SENTENCES", replace(cache.SENTENCES, most=2))
    cache.store("a", [(english, "译文") for english in ENGLISH])
    assert list(cache.look_up("a", ENGLISH)) == ENGLISH[1:]
    assert cache.look_up("b", ENGLISH) == {}
    assert CliRunner().invoke(clear_cache).exit_code == 0
    assert cache.look_up("a", ENGLISH) == {}


def test_the_cache_can_be_turned_off(tmp_path, monkeypatch):
    monkeypatch.setenv("CROSSSUM_TRANSLATION_CACHE", "off")
    translate_documents(documents(), Recorder())
    assert list(tmp_path.iterdir()) == []


def test_translations_from_the_last_release_are_kept(tmp_path):
    key, value = hashlib.sha256(b"('neural', 'The dam broke.')").digest(), "水坝垮了。".encode()
    with closing(sqlite3.connect(tmp_path / "translations.db")) as database, database:
        database.execute("CREATE TABLE entries (key BLOB UNIQUE, checksum, value BLOB)")
        database.execute("INSERT INTO entries VALUES (?, ?, ?)", [key, crc32(key + value), value])
    assert cache.look_up("neural", ENGLISH) == {ENGLISH[0]: "水坝垮了。"}


def test_translations_from_an_earlier_version_are_kept(tmp_path):
    key = hashlib.sha256(b"('neural', 'The dam broke.')").digest()
    with closing(sqlite3.connect(tmp_path / "translations.sqlite")) as database, database:
        database.execute("CREATE TABLE translations (key BLOB UNIQUE, chinese TEXT)")
        database.execute("INSERT INTO translations VALUES (?, ?)", [key, "水坝垮了。"])
    for _run in range(2):
        assert cache.look_up("neural", ENGLISH) == {ENGLISH[0]: "水坝垮了。"}
        assert not (tmp_path / "translations.sqlite").exists()


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 20,
        lambda data: data[:4096] + bytes(4096) + data[8192:],
        lambda data: data.replace("。".encode(), "！".encode()),
    ],
    ids=["overwritten", "a page zeroed", "a value changed"],
)
def test_a_damaged_cache_says_so_once_and_costs_one_more_translation(tmp_path, damage):
    translator, path, said = Recorder(), tmp_path / "translations.db", []
    translate_documents(documents(), translator)
    path.write_bytes(damage(path.read_bytes()))
    for _run in range(2):
        (document,), notes = translate_documents(documents(), translator)
        assert document.sentences[0].chinese == chinese_for(ENGLISH[0])
        said += notes
    assert translator.sent == ENGLISH * 2
    assert len(said) == 1 and "cache was damaged" in said[0]


def test_a_damaged_cache_of_the_first_release_is_passed_over(tmp_path):
    (tmp_path / "translations.sqlite").write_text("not a database" * 20)
    (document,), _ = translate_documents(documents(), Recorder())
    assert document.sentences[0].chinese == chinese_for(ENGLISH[0])


@pytest.mark.parametrize(
    "pool",
    [ThreadPoolExecutor, ProcessPoolExecutor],
    ids=["threads", "processes"],
)
def test_writers_at_the_same_time_lose_nothing(pool):
    pairs = {f"Sentence {number}.": f"第{number}句。" for number in range(40)}
    with pool(2) as workers:
        list(workers.map(partial(cache.store, "a"), [[pair] for pair in pairs.items()]))
    assert cache.look_up("a", list(pairs)) == pairs


def test_translate_alone_makes_a_translator_and_is_not_cached(tmp_path):
    class Fixed:
        def __init__(self, chinese):
            self.translate = lambda sentences: [chinese] * len(sentences)

    (tmp_path / "dam.txt").write_text("The old dam broke on Monday.")
    for chinese in ("旧水坝周一决口。", "老坝星期一垮了。"):
        cluster = crosssum.load(tmp_path / "dam.txt", translator=Fixed(chinese))
        assert [sentence.chinese for sentence in cluster.sentences] == [chinese]
        assert cluster.translators == ("supplied",)


@pytest.mark.parametrize("reply", [None, [], "水坝垮了。", [None], ["水坝。", "垮了。"]])
def test_a_translator_that_gives_no_list_of_its_sentences_is_an_input_error(reply):
    broken = SimpleNamespace(translate=lambda sentences: reply)
    with pytest.raises(InputError, match="a string for each sentence"):
        crosssum.load(File("dam.txt", b"The old dam broke on Monday."), translator=broken)


def test_english_alone_gets_a_draft_only_if_it_is_asked_for():
    library = crosssum.sample_folder("library")
    cluster = crosssum.load(library)
    assert cluster.language == "en" and not any(s.chinese for s in cluster.sentences)
    assert "For Chinese" in crosssum.summarize(cluster).notes[0]
    assert crosssum.load(library, "en").notes == ()
    for asked in {"language": "zh"}, {"translator": "dictionary"}:
        assert crosssum.load(library, **asked).translators == ("dictionary",)
    printed = CliRunner().invoke(commands, ["summarize", "--sample", "library"])
    assert "library" in printed.stdout and printed.stderr.count("For Chinese") == 1


def test_a_failing_translator_leaves_english_or_a_gap_and_no_draft():
    files = [File("a.txt", " ".join(ENGLISH).encode())]
    assert crosssum.load(files, translator=Recorder(dict.fromkeys(ENGLISH, ""))).language == "en"
    partly = crosssum.load(files, translator=Recorder({ENGLISH[1]: ""}))
    assert (partly.language, partly.body, partly.sentences[1].chinese) == ("zh", (0, 2), None)
    assert partly.notes[-1].endswith("language: 1.")
    assert crosssum.load(File("w.json", dump(Workspace(partly)).encode()), "zh").body == (0, 2)


def test_the_cache_is_private_and_what_is_forgotten_leaves_its_file():
    cache.store("a", [(ENGLISH[0], "水坝垮了。"), (ENGLISH[1], "九人死亡。")])
    cache.forget("a", ENGLISH[:1])
    assert cache.look_up("a", ENGLISH) == {ENGLISH[1]: "九人死亡。"}
    assert "水坝".encode() not in cache.SENTENCES.path.read_bytes()
    assert cache.SENTENCES.path.stat().st_mode & 0o077 == 0


def test_clearing_the_cache_leaves_a_users_own_file(tmp_path):
    (tmp_path / "translations.xlsx").write_text("mine")
    cache.store("neural", [(ENGLISH[0], "水坝垮了。")])
    cache.clear_cache()
    assert [path.name for path in tmp_path.glob("translations.*")] == ["translations.xlsx"]


def test_a_garbled_translation_from_the_first_release_is_made_again(tmp_path):
    key = hashlib.sha256(b"('neural', 'The dam broke.')").digest()
    with closing(sqlite3.connect(tmp_path / "translations.sqlite")) as database, database:
        database.execute("CREATE TABLE translations (key BLOB UNIQUE, chinese TEXT)")
        database.execute("INSERT INTO translations VALUES (?, CAST(? AS TEXT))", [key, b"\xe5\xff"])
    assert cache.look_up("neural", ENGLISH) == {}
