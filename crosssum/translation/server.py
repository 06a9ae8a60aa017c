"""A chat model as a translator: its settings, its allowance, and the checks on its replies."""

import json
import os
from collections.abc import Sequence
from functools import cached_property
from urllib.parse import urlsplit

from crosssum.errors import InputError
from crosssum.translation.chat import Chat
from crosssum.translation.guards import is_refusal
from crosssum.translation.protocol import SPOILED, Declined
from crosssum.translation.replies import INSTRUCTION, numbered, read_reply
from crosssum.translation.shifts import in_step

DEFAULT_LIMIT = 2000  # sentences: eight usual clusters


def server_configured() -> bool:
    return bool(_setting("URL"))


def server_host() -> str | None:
    """Where text will be sent, or None if nowhere."""
    try:
        url = urlsplit(_setting("URL"))
        # The client may log its address, so one with room for a password is not used.
        plain = url.scheme in ("http", "https") and url.port != 0 and not url.query
    except ValueError:
        return None
    return url.hostname if plain and "@" not in url.geturl() else None


class ServerTranslator:
    name = "server"

    def __init__(self) -> None:
        self._url, self._model, self._key = map(_setting, ("URL", "MODEL", "KEY"))
        self._host, self._extra = server_host(), _setting("EXTRA") or "{}"
        limit = _setting("LIMIT") or str(DEFAULT_LIMIT)
        self._limit = int(limit) if limit.isdecimal() else None
        self.allowance = self._limit or 0  # the sentences that may still be sent
        self.identity = f"server {self._url} {self._model} {self._extra} {INSTRUCTION}"

    @property
    def batch_size(self) -> int:
        return max(1, min(8, self.allowance))

    def translate(self, sentences: Sequence[str]) -> list[str]:
        chat = self._chat
        if len(sentences) > self.allowance:
            raise InputError(
                "The server translates at most {limit} sentences a visit (CROSSSUM_SERVER_LIMIT).",
                limit=self._limit,
            )
        alone = len(sentences) == 1
        try:
            chinese = read_reply(chat.ask(numbered(sentences)), len(sentences))
            if chinese is None or not (alone or in_step(sentences, chinese)):
                raise Declined(SPOILED)
            if any(map(is_refusal, sentences, chinese)):
                raise Declined("The server's model refused to translate.")
        except Declined:
            self.allowance -= alone  # a batch is counted when its sentences come again
            raise
        self.allowance -= len(sentences)
        return chinese

    @cached_property
    def _chat(self) -> Chat:
        if not self._host:
            raise InputError(
                "CROSSSUM_SERVER_URL should look like http://localhost:11434/v1, with no "
                "password or key in it."
            )
        if not self._model:
            raise InputError("Set CROSSSUM_SERVER_MODEL to the name of the server's model.")
        if not (self._key.isascii() and self._key.isprintable()):
            raise InputError("CROSSSUM_SERVER_KEY has a character that no key has.")
        if self._limit is None:
            raise InputError("CROSSSUM_SERVER_LIMIT should be a whole number.")
        try:
            extra = {**json.loads(self._extra)}
        except (TypeError, ValueError):
            raise InputError(
                "CROSSSUM_SERVER_EXTRA should be a JSON object of fields to add to each request."
            ) from None
        return Chat(self._url, self._model, self._key, extra)


def _setting(name: str) -> str:
    # Streamlit copies the top level of secrets.toml into the environment as it starts.
    return os.environ.get(f"CROSSSUM_SERVER_{name}", "").strip()
