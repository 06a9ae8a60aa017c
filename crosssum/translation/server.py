"""A chat model behind an OpenAI-compatible endpoint, such as Ollama or llama.cpp.

No message quotes the server or the client library: either may repeat the key.
"""

import os
import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from crosssum.errors import InputError, Message
from crosssum.translation.replies import INSTRUCTION, numbered, read_reply

DEFAULT_LIMIT = 2000  # sentences: eight usual clusters
TIMEOUT = 120.0  # seconds for a reply: a model on a laptop is slow
RETRIES = 2  # the client waits between tries, and honours Retry-After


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
        self._host = server_host()
        limit = _setting("LIMIT") or str(DEFAULT_LIMIT)
        self._limit = int(limit) if limit.isdecimal() else None
        self.allowance = self._limit or 0  # the sentences that may still be sent
        self.identity = f"server {self._url} {self._model} {INSTRUCTION}"

    @property
    def batch_size(self) -> int:
        return max(1, min(8, self.allowance))

    def translate(self, sentences: Sequence[str]) -> list[str]:
        self._check_settings()
        if len(sentences) > self.allowance:
            raise InputError(
                "The server translates at most {limit} sentences a visit (CROSSSUM_SERVER_LIMIT).",
                limit=self._limit,
            )
        chinese = self._ask(sentences)
        self.allowance -= len(sentences)
        if len(sentences) > 1 and (chinese is None or len(set(chinese)) < len(set(sentences))):
            # A sentence that is sent alone cannot be given another's translation.
            return [(self._ask([sentence]) or [""])[0] for sentence in sentences]
        return chinese or [""]

    def _check_settings(self) -> None:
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

    def _ask(self, sentences: Sequence[str]) -> list[str] | None:
        import openai

        key = self._key or "none"  # without one, the client would send OPENAI_API_KEY
        headers: dict[str, str | openai.Omit] = dict.fromkeys(_foreign_headers(), openai.omit)
        headers["authorization"] = f"Bearer {key}"
        try:
            with openai.OpenAI(
                base_url=self._url,
                api_key=key,
                timeout=openai.Timeout(TIMEOUT, connect=5),
                max_retries=RETRIES,
            ) as client:
                choice = client.chat.completions.create(
                    model=self._model,
                    messages=[
                        {"role": "system", "content": INSTRUCTION},
                        {"role": "user", "content": numbered(sentences)},
                    ],
                    temperature=0,
                    # Ample for a translation, and it stops a small model that runs on.
                    max_completion_tokens=100 + sum(map(len, sentences)),
                    extra_headers=headers,
                ).choices[0]
            cut_short = choice.finish_reason == "length"
            return None if cut_short else read_reply(choice.message.content or "", len(sentences))
        except openai.APITimeoutError:
            fault = Message("The server at {host} took too long to answer.", host=self._host)
        except openai.APIConnectionError:
            fault = Message("The server at {host} cannot be reached.", host=self._host)
        except openai.APIStatusError as error:
            fault = _refusal(error.status_code, self._host)
        except (openai.OpenAIError, AttributeError, LookupError, TypeError, ValueError):
            # The client does not check a reply's shape: a web page comes back as a string.
            fault = Message("The server at {host} did not answer as a chat model.", host=self._host)
        raise InputError(fault)


def _foreign_headers() -> list[str]:
    """What the client would add from OPENAI_ variables, which are meant for other programs."""
    custom = re.findall(r"(?m)^\s*([\w-]+)\s*:", os.environ.get("OPENAI_CUSTOM_HEADERS", ""))
    return ["openai-organization", "openai-project", *map(str.lower, custom)]


def _refusal(status: int, host: str | None) -> Message:
    if status in (401, 403):
        return Message("The server at {host} refused the key in CROSSSUM_SERVER_KEY.", host=host)
    if status == 404:
        return Message("The server at {host} has no such model or address.", host=host)
    if status == 429:
        return Message("The server at {host} is limiting requests. Try again later.", host=host)
    return Message("The server at {host} answered with error {status}.", host=host, status=status)


def _setting(name: str) -> str:
    # Streamlit copies the top level of secrets.toml into the environment as it starts.
    return os.environ.get(f"CROSSSUM_SERVER_{name}", "").strip()
