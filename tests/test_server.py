import logging
import threading

import pytest
from click.testing import CliRunner

from crosssum.cli import commands
from crosssum.cluster import Document, Sentence
from crosssum.translation import server
from crosssum.translation.protocol import translate_documents
from crosssum.translation.replies import read_reply
from crosssum.translation.sources import find_translator
from tests.stand_in import KEY, chat_server, chinese_for, faithful

ENGLISH = [f"Crews reached {number} towns today." for number in range(10)]
CHINESE = [chinese_for(sentence) for sentence in ENGLISH]


@pytest.fixture
def chat(tmp_path, monkeypatch):
    monkeypatch.setenv("CROSSSUM_CACHE", str(tmp_path))
    # The stand-in speaks plain HTTP, and each new client would read all the root certificates.
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    with chat_server() as chat:
        for name, value in chat.environment.items():
            monkeypatch.setenv(name, value)
        yield chat


def run(translator=None):
    """The Chinese that came from the server, and the notes."""
    document = Document("a", tuple(Sentence(english, None) for english in ENGLISH))
    (done,), notes = translate_documents([document], translator or find_translator("auto"))
    assert all(sentence.chinese for sentence in done.sentences)
    return [s.chinese for s in done.sentences if s.translator == "server"], " ".join(notes)


def test_sentences_are_sent_in_batches_and_once_for_each_model(chat, monkeypatch):
    assert server.server_host() == "127.0.0.1"
    assert run() == run() == (CHINESE, "")
    assert chat.batches == [ENGLISH[:8], ENGLISH[8:]]
    assert chat.headers[0]["Authorization"] == f"Bearer {KEY}"
    monkeypatch.setenv("CROSSSUM_SERVER_MODEL", "another")
    run()
    assert len(chat.batches) == 4


@pytest.mark.parametrize(
    "answer",
    [
        lambda batch: faithful(batch[1:] or batch),
        lambda batch: faithful(batch[:1] * len(batch)),
        lambda batch: "\n".join(map(chinese_for, reversed(batch))),
        lambda batch: f"好的，译文如下：\n```\n{faithful(batch)}\n```\nAnything else?",
    ],
    ids=["too few lines", "one line repeated", "no numbers", "chatter"],
)
def test_a_careless_reply_is_never_paired_wrongly(chat, answer):
    chat.answer = answer
    assert run() == (CHINESE, "")


@pytest.mark.parametrize(
    ("reply", "count", "expected"),
    [
        ("1. 下雨。\n\n2、1.5米。", 2, ["下雨。", "1.5米。"]),
        ("[1] Rain.\n[1] 下雨。\n[2] Wind.\n**[2]** 刮风。", 2, ["下雨。", "刮风。"]),
        ("<think>\n[1] 也许\n</think>\n【1】下雨。\n\n希望有帮助！", 1, ["下雨。"]),
        ("Here is the translation: 下雨。", 1, ["下雨。"]),
        ("1.5万人撤离。", 1, ["1.5万人撤离。"]),
        ("[1] 下雨。\n路断了。\n[2] 刮风。", 2, None),
        ("[1] 下雨。\n[2] 路断了。\n[3] 刮风。", 2, None),
        ("下雨。\n或者：落雨。", 1, None),
    ],
)
def test_reading_a_reply(reply, count, expected):
    assert read_reply(reply, count) == expected


@pytest.mark.parametrize(
    ("answer", "finish_reason"), [("[1] Sorry.", "stop"), (None, "stop"), ("[1] 救援", "length")]
)
def test_a_useless_reply_gives_drafts_and_is_not_stored(chat, answer, finish_reason):
    chat.answer, chat.finish_reason = lambda batch: answer, finish_reason
    chinese, note = run()
    assert chinese == [] and note.endswith(": 10.")
    chat.answer, chat.finish_reason = faithful, "stop"
    assert run() == (CHINESE, "")


def test_a_passing_rate_limit_is_waited_out(chat):
    chat.answer = lambda batch: 429 if len(chat.batches) < 3 else faithful(batch)
    assert run() == (CHINESE, "")


@pytest.mark.parametrize(
    ("answer", "cause"),
    [(401, "key"), (404, "no such model"), (429, "limiting"), (500, "500"), (b"<p>", "chat model")],
)
def test_a_failure_is_named_without_the_key_and_finished_work_is_kept(chat, caplog, answer, cause):
    caplog.set_level(logging.DEBUG)
    chat.answer = lambda batch: faithful(batch) if len(chat.batches) == 1 else answer
    chinese, note = run()
    assert chinese == CHINESE[:8]
    assert cause in note and note.endswith(": 2.")
    assert caplog.text and KEY not in note + caplog.text


def test_a_time_out(chat, monkeypatch):
    monkeypatch.setattr(server, "TIMEOUT", 0.05)
    monkeypatch.setattr(server, "RETRIES", 0)
    over = threading.Event()
    chat.answer = lambda batch: over.wait() and ""
    note = run()[1]
    over.set()
    assert "too long" in note


def test_each_translator_has_its_own_allowance(chat, monkeypatch):
    monkeypatch.setenv("CROSSSUM_SERVER_LIMIT", "3")
    visit = find_translator("server")
    assert run(visit)[0] == CHINESE[:3]
    chinese, note = run(visit)
    assert chinese == CHINESE[:3] and "at most 3" in note
    assert run()[0] == CHINESE[:6]


def test_settings_meant_for_other_programs_are_not_used(chat, monkeypatch):
    monkeypatch.delenv("CROSSSUM_SERVER_KEY")
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "private")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: private\nX-Api-Key: private")
    assert run() == (CHINESE, "")
    assert "private" not in str(chat.headers[0])
    monkeypatch.setenv("OPENAI_BASE_URL", chat.environment["CROSSSUM_SERVER_URL"])
    monkeypatch.delenv("CROSSSUM_SERVER_URL")
    assert (find_translator("auto").name, server.server_host()) == ("dictionary", None)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("URL", "{address}"),
        ("URL", "http://me:{key}@{address}"),
        ("URL", "http://{address}?key={key}"),
        ("MODEL", ""),
        ("KEY", "{key}\nmore"),
        ("LIMIT", "many"),
    ],
)
def test_a_wrong_setting_is_named_and_nothing_is_sent(chat, monkeypatch, name, value):
    address = chat.environment["CROSSSUM_SERVER_URL"].removeprefix("http://")
    monkeypatch.setenv(f"CROSSSUM_SERVER_{name}", value.format(address=address, key=KEY))
    note = run()[1]
    assert f"CROSSSUM_SERVER_{name}" in note and KEY not in note
    assert chat.batches == []


def test_the_command_uses_the_cache_and_fails_only_if_the_server_was_named(tmp_path, monkeypatch):
    def command(text, translator):
        (tmp_path / "in.txt").write_text(text)
        arguments = ["translate", "--translator", translator, str(tmp_path / "in.txt")]
        return CliRunner().invoke(commands, arguments)

    monkeypatch.setattr(server, "RETRIES", 0)
    # The stand-in speaks plain HTTP, and each new client would read all the root certificates.
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    with chat_server() as chat:
        for name, value in chat.environment.items():
            monkeypatch.setenv(name, value)
        command(ENGLISH[0], "server")
    assert command(f"\n{ENGLISH[0]}\n", "server").stdout == f"\n{CHINESE[0]}\n"
    named, auto = command(ENGLISH[1], "server"), command(ENGLISH[1], "auto")
    assert (named.exit_code, named.stdout, auto.exit_code) == (2, "", 0)
    assert "cannot be reached" in named.stderr and "cannot be reached" in auto.stderr
    assert "今天" in auto.stdout
