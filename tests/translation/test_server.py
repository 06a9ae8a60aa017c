import itertools
import json
import logging
import threading

import pytest
from click.testing import CliRunner

from crosssum.cli import commands
from crosssum.cluster import Document, Sentence
from crosssum.translation import cache, find_translator, server
from crosssum.translation import chat as client
from crosssum.translation.server import read_reply
from tests.stand_in import (
    KEY,
    chat_server,
    chinese_for,
    faithful,
    socks_proxy,
    translate_documents,
    use_proxy,
)

ENGLISH = [f"Crews reached {number} towns today." for number in range(10)]
CHINESE = [chinese_for(sentence) for sentence in ENGLISH]
NEWS = [
    f"{who} {did}."
    for who in ("Crews", "The harbour police", "Nurses from the hill towns", "Ana Ruiz")
    for did in (
        "left",
        "found 12 boats on the road to the old market",
        "asked for more pumps",
        "said that the bridge would stay shut until engineers had looked at every pier",
        "counted 340 tents",
        "will meet the mayor on Friday",
        "blamed the flood on a gate that nobody had opened since the spring",
        "slept in the school",
    )
]
NEWS_CHINESE = [chinese_for(sentence) for sentence in NEWS]


@pytest.fixture
def chat(tmp_path, monkeypatch):
    monkeypatch.setenv("CROSSSUM_CACHE", str(tmp_path))
    monkeypatch.setattr(client, "PAUSES", [0] * 5)
    with chat_server() as chat:
        for name, value in chat.environment.items():
            monkeypatch.setenv(name, value)
        yield chat


def run(translator=None, sentences=ENGLISH):
    """The Chinese that came from the server, and the notes."""
    document = Document("a", tuple(Sentence(english, None) for english in sentences))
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
        ("【1】下雨。\n\n希望有帮助！", 1, ["下雨。"]),
        ("Here is the translation: 下雨。", 1, ["下雨。"]),
        ("好的，以下是翻译：下雨。", 1, ["下雨。"]),
        ("[1] 译文：下雨。", 1, ["下雨。"]),
        ("1.5万人撤离。", 1, ["1.5万人撤离。"]),
        ("[1] 下雨。\n路断了。\n[2] 刮风。", 2, None),
        ("[1] 下雨。\n[2] 路断了。\n[3] 刮风。", 2, None),
        ("下雨。\n或者：落雨。", 1, None),
    ],
)
def test_reading_a_reply(reply, count, expected):
    assert read_reply(reply, count) == expected


@pytest.mark.parametrize(
    ("answer", "finish_reason"),
    [
        ("[1] Sorry.", "stop"),
        (None, "stop"),
        ("[1] 救援", "length"),
        ("[1] 救援", "content_filter"),
    ],
)
def test_a_useless_reply_gives_drafts_and_is_not_stored(chat, answer, finish_reason):
    chat.answer, chat.finish_reason = lambda batch: answer, finish_reason
    chinese, note = run()
    assert chinese == [] and note.endswith(": 10.")
    chat.answer, chat.finish_reason = faithful, "stop"
    assert run() == (CHINESE, "")


def test_a_passing_rate_limit_is_waited_out(chat):
    chat.answer = lambda batch: 503 if len(chat.batches) < 6 else faithful(batch)
    assert run() == (CHINESE, "")


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (401, "key"),
        (404, "Refused"),
        (429, "Refused"),
        (403, "Refused"),
        (500, "500"),
        (b"<p>", "chat model"),
    ],
)
def test_a_failure_is_named_without_the_key_and_finished_work_is_kept(chat, caplog, answer, cause):
    caplog.set_level(logging.DEBUG)
    chat.answer = lambda batch: faithful(batch) if len(chat.batches) == 1 else answer
    chinese, note = run()
    assert chinese == CHINESE[:8]
    assert cause in note and note.endswith(": 2.")
    assert caplog.text and KEY not in note + caplog.text


def test_a_time_out(chat, monkeypatch):
    monkeypatch.setattr(client, "TIMEOUT", 0.05)
    over = threading.Event()
    chat.answer = lambda batch: over.wait() and ""
    note = run()[1]
    over.set()
    assert "too long" in note


def test_blank_lines_from_a_queue_do_not_put_off_the_time_out(chat, monkeypatch):
    monkeypatch.setattr(client, "TIMEOUT", 0.5)
    chat.answer = lambda batch: (200, itertools.repeat(b"\n"), {})
    assert "too long" in run()[1] and len(chat.batches) == 1


def completion(text, ending="stop"):
    return json.dumps(
        {"choices": [{"message": {"content": text}, "finish_reason": ending}]}
    ).encode()


def test_a_reply_that_follows_blank_lines_is_read(chat):
    chat.answer = lambda batch: (200, [b"\n", b"\n", completion(faithful(batch))], {})
    assert run() == (CHINESE, "")


@pytest.mark.parametrize(
    ("busy", "pauses", "cause"),
    [
        ((200, completion("[1] 救", "insufficient_system_resource"), {}), [1, 2], "insufficient_"),
        ((200, [b"\n", b"\n"], {}), [1, 2], "Unavailable"),
        ((429, b"Slow down", {"Retry-After": "1.5"}), [1.5, 1.5], "Slow down"),
        ((429, b"", {"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"}), [60, 60], "Too Many"),
        ((503, b"<html>", {"Retry-After": "soon"}), [1, 2], "Unavailable"),
    ],
)
def test_a_busy_server_is_waited_for_within_a_limit(chat, monkeypatch, busy, pauses, cause):
    monkeypatch.setattr(client, "PAUSES", [1, 2])
    monkeypatch.setattr(client, "sleep", (slept := []).append)
    chat.answer = lambda batch: busy
    assert cause in run()[1] and (len(chat.batches), slept) == (3, pauses)
    chat.answer = lambda batch: busy if len(chat.batches) < 6 else faithful(batch)
    assert run() == (CHINESE, "")


@pytest.mark.parametrize(
    ("status", "error", "requests"),
    [
        (404, {"error": {"message": "No model x here, try pulling it first"}}, 1),
        (404, {"error": "No model x here"}, 1),
        (400, {"error": {"message": "No model x here"}}, 3),
        (400, [{"error": {"code": 400, "message": "No model x here"}}], 3),
        (400, {"object": "error", "message": "No model x here"}, 3),
        (422, {"detail": [{"loc": ["body"], "msg": "No model x here"}]}, 3),
    ],
)
def test_a_wrong_model_ends_the_run_with_the_servers_own_reason(chat, status, error, requests):
    chat.answer = lambda batch: (status, json.dumps(error).encode(), {})
    chinese, note = run(sentences=NEWS)
    assert (chinese, note.count("“No model x here"), len(chat.batches)) == ([], 1, requests)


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
        ("EXTRA", "think=false"),
        ("EXTRA", "[1]"),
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

    monkeypatch.setattr(client, "PAUSES", [0] * 5)
    with chat_server() as chat:
        for name, value in chat.environment.items():
            monkeypatch.setenv(name, value)
        command(ENGLISH[0], "server")
    assert command(f"\n{ENGLISH[0]}\n", "server").stdout == f"\n{CHINESE[0]}\n"
    named, auto = command(ENGLISH[1], "server"), command(ENGLISH[1], "auto")
    assert (named.exit_code, named.stdout, auto.exit_code) == (2, "", 0)
    assert "cannot be reached" in named.stderr and "cannot be reached" in auto.stderr
    assert "今天" in auto.stdout


@pytest.mark.parametrize(("joined", "split"), [(2, 7), (0, 2), (5, 1)])
def test_shifted_lines_are_noticed_and_sent_again_singly(chat, monkeypatch, joined, split):
    def shifting(batch):
        lines = [[chinese_for(sentence)] for sentence in batch]
        if len(batch) == 8:
            (text,) = lines[split]
            lines[split] = [text[: len(text) // 2], text[len(text) // 2 :]]
            lines[joined], lines[joined + 1] = [lines[joined][0] + lines[joined + 1][0]], []
        flat = [text for line in lines for text in line]
        return "\n".join(f"[{n}] {text}" for n, text in enumerate(flat, start=1))

    monkeypatch.setenv("CROSSSUM_SERVER_LIMIT", "32")
    chat.answer = shifting
    assert run(sentences=NEWS) == (NEWS_CHINESE, "")


def test_progress_comes_between_requests_and_a_cancel_keeps_what_is_done(chat):
    def cancel(doing, done, total):
        if len(chat.batches) == 3:
            raise KeyboardInterrupt

    chat.answer = lambda batch: faithful(batch[:1])
    document = Document("a", tuple(Sentence(english, None) for english in ENGLISH))
    with pytest.raises(KeyboardInterrupt):
        translate_documents([document], find_translator("server"), cancel)
    chat.answer = faithful
    assert run() == (CHINESE, "")
    assert chat.batches[3:] == [ENGLISH[2:]]


@pytest.mark.parametrize(
    "refusal",
    ["抱歉，我无法翻译这段内容。", "对不起，我不能提供帮助。", "服务器繁忙，请稍后再试。"],
)
def test_a_refusal_gives_drafts_and_is_not_stored(chat, refusal):
    chat.answer = lambda batch: "\n".join(f"[{n + 1}] {refusal}" for n in range(len(batch)))
    chinese, note = run()
    assert chinese == [] and refusal in note
    chat.answer = faithful
    assert run() == (CHINESE, "")


def test_an_apology_in_the_news_is_no_refusal(chat):
    chat.answer = lambda batch: "[1] 抱歉，我无法回答。"
    assert run(sentences=["Sorry, I can't answer that."]) == (["抱歉，我无法回答。"], "")


def test_a_filtered_sentence_is_the_only_draft(chat, tmp_path):
    chat.answer = lambda batch: (400, "Content risk.") if NEWS[3] in batch else faithful(batch)
    chinese, note = run(sentences=NEWS)
    assert chinese == NEWS_CHINESE[:3] + NEWS_CHINESE[4:]
    assert "Content risk" in note and note.endswith(": 1.")
    assert chat.bodies[-1]["temperature"] == 0
    (tmp_path / "in.txt").write_text("\n".join(NEWS))
    arguments = ["translate", "--translator", "server", str(tmp_path / "in.txt")]
    result = CliRunner().invoke(commands, arguments)
    assert result.exit_code == 0 and "Content risk" in result.stderr


@pytest.mark.parametrize(
    ("field", "reason"),
    [("temperature", "Bad value."), ("max_tokens", "Use 'max_completion_tokens' instead.")],
)
def test_a_refused_field_is_not_sent_again(chat, field, reason):
    chat.answer = lambda batch: (400, reason) if field in chat.bodies[-1] else faithful(batch)
    assert run(sentences=NEWS) == (NEWS_CHINESE, "")
    assert len(chat.bodies) == 5
    assert len({"max_tokens", "max_completion_tokens"} & chat.bodies[-1].keys()) == 1


def test_a_missing_field_is_named_without_the_key_and_can_be_added(chat, monkeypatch):
    refusal = 400, f"Set enable_thinking for {KEY} ({KEY[:8]}...)"
    chat.answer = lambda batch: faithful(batch) if "enable_thinking" in chat.bodies[-1] else refusal
    chinese, note = run(sentences=NEWS)
    assert chinese == [] and "Set enable_thinking" in note and KEY[:6] not in note
    assert NEWS[16:17] not in chat.batches
    monkeypatch.setenv("CROSSSUM_SERVER_EXTRA", '{"enable_thinking": false, "max_tokens": 9000}')
    assert run() == (CHINESE, "")
    assert chat.bodies[-1]["max_tokens"] == 9000


@pytest.mark.parametrize("message", ["<think>Let me", {"content": "[1] 救", "reasoning": "So"}, ""])
def test_thinking_that_uses_up_the_cap_stops_the_run(chat, message):
    chat.answer, chat.finish_reason = lambda batch: message, "length"
    assert "thinking" in run()[1]
    assert len(chat.bodies) == 1
    assert 0 < chat.bodies[0]["max_tokens"] < 1000  # the only cap that Ollama reads


def test_a_lone_closing_tag_and_a_line_with_no_chinese_are_read(chat):
    chat.answer = lambda batch: f"[1] 也许\n</think>\n{faithful(batch[:2])}\n[3] AP"
    assert run(sentences=[*ENGLISH[:2], "AP"]) == ([*CHINESE[:2], "AP"], "")
    assert len(chat.batches) == 1


@pytest.mark.parametrize(("variable", "scheme"), [("ALL_PROXY", "socks5"), ("HTTP_PROXY", "http")])
def test_a_server_on_this_machine_is_asked_directly(chat, monkeypatch, variable, scheme):
    with chat_server() as proxy:
        address = proxy.environment["CROSSSUM_SERVER_URL"].removesuffix("/v1")
        use_proxy(monkeypatch, variable, address.replace("http", scheme))
        monkeypatch.setattr(client, "TIMEOUT", 5)
        assert run() == (CHINESE, "")
    assert proxy.batches == []


def test_any_other_server_is_asked_through_a_socks_proxy(chat, monkeypatch):
    monkeypatch.setattr(client, "is_local", lambda url: False)
    with socks_proxy() as proxy:
        use_proxy(monkeypatch, "ALL_PROXY", f"socks://{proxy.address}")
        assert "ALL_PROXY" in run()[1]
        use_proxy(monkeypatch, "ALL_PROXY", f"socks5://{proxy.address}")
        assert run() == (CHINESE, "")
    assert len(proxy.ports) == 2


@pytest.mark.parametrize(
    "wrap",
    [
        lambda text: f"<think>\n[1] 也许\n</think>\n{text}",
        lambda text: f"[THINK][1] 也许[/THINK]{text}",
        lambda text: {
            "content": [
                {"type": "thinking", "thinking": "[1] 也许"},
                {"type": "text", "text": text},
            ]
        },
    ],
)
def test_thinking_is_never_in_the_text(chat, wrap):
    chat.answer = lambda batch: wrap(faithful(batch))
    assert run() == (CHINESE, "") and len(chat.batches) == 2


def test_a_cap_of_ones_own_follows_the_name_that_the_server_wants(chat, monkeypatch):
    monkeypatch.setenv("CROSSSUM_SERVER_EXTRA", '{"max_tokens": 9000}')
    refusal = 400, "Use 'max_completion_tokens' instead."
    chat.answer = lambda batch: refusal if "max_tokens" in chat.bodies[-1] else faithful(batch)
    assert run() == (CHINESE, "") and chat.bodies[-1]["max_completion_tokens"] == 9000


def test_real_translations_pass_and_a_bad_one_in_the_cache_does_not(chat, typhoon):
    translator = find_translator("server")
    assert all(translator.accepts(s.english, s.chinese) for s in typhoon.sentences[:60])
    cache.store(translator.identity, [(ENGLISH[0], "服务器繁忙，请稍后再试。")])
    assert run() == (CHINESE, "")


@pytest.mark.parametrize(
    ("host", "proxied"),
    [("localhost", False), ("[::1]", False), ("example.org", True), ("192.0.2.1", True)],
)
def test_which_hosts_go_by_the_proxy(host, proxied):
    assert client.is_local(f"http://{host}/v1") != proxied  # nothing is sent
