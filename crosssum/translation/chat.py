"""One question to a chat model behind an OpenAI-compatible endpoint, and how that can fail."""

import json
import os
import re
from contextlib import suppress
from http.client import responses
from ipaddress import ip_address
from time import monotonic, sleep
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import requests
from urllib3 import Retry
from urllib3.exceptions import InvalidHeader

from crosssum.errors import InputError, Message, checkpoint
from crosssum.translation.protocol import Declined

TIMEOUT = 120.0  # seconds for a reply: a model on a laptop is slow
PAUSES = (1, 2, 4, 8, 16)  # seconds before each further try of a busy server
LONGEST_PAUSE = 60.0  # that a server may ask for
BUSY = (408, 429, 500, 502, 503, 504, 529)
BAD_REQUEST = (400, 413, 422)  # the fault is in what was sent, so something else may pass
FINISHED = ("stop", "eos", "end_turn", None)
TRIAL = "[1] Good morning."  # no server can object to this text

# Some servers put the opening tag in the prompt, so that the reply has only the closing one.
_THINKING = re.compile(r"(?is)^.*[<\[]/think(?:ing)?[>\]](?=\s*\S)|[<\[]think(?:ing)?[>\]].*")


def is_local(url: str) -> bool:
    """A proxy cannot reach an address on this machine, so that is asked directly."""
    with suppress(ValueError):  # the host has a name
        host = urlsplit(url).hostname or ""
        return host == "localhost" or ip_address(host).is_loopback
    return False


class Reply(NamedTuple):
    status: int
    text: str
    retry_after: str


class Chat:
    def __init__(self, url: str, key: str, fields: dict[str, Any]) -> None:
        self._url, self._key, self._fields = url, key, fields
        self._host = urlsplit(url).hostname
        # Ollama reads only max_tokens. OpenAI refuses that name, and says which it wants.
        self._cap_field = next(iter(fields.keys() & {"max_completion_tokens"}), "max_tokens")
        self._cap = fields.pop(self._cap_field, None)
        self._optional: dict[str, Any] = {"temperature": 0}

    def ask(self, instruction: str, text: str) -> str:
        """The answer, without any thinking."""
        try:
            reply = self._negotiate(instruction, text)
            # A fault that any text would meet, such as a wrong model, ends the run.
            if reply.status in BAD_REQUEST and self._send(instruction, TRIAL, {}).status == 200:
                raise Declined(self._refusal(reply))
            if reply.status != 200:
                raise InputError(self._refusal(reply))
            return _answer(json.loads(reply.text)["choices"][0])
        except InputError:
            raise
        except requests.ReadTimeout:
            fault = Message("The server at {host} took too long to answer.", host=self._host)
        except (json.JSONDecodeError, AttributeError, LookupError, TypeError):
            fault = Message("The server at {host} did not answer as a chat model.", host=self._host)
        except requests.RequestException:
            fault = Message("The server at {host} cannot be reached.", host=self._host)
        except ValueError:
            fault = Message(
                "A proxy's address should start with http://, https:// or socks5://. "
                "Check ALL_PROXY, HTTP_PROXY and HTTPS_PROXY."
            )
        raise InputError(fault)

    def _negotiate(self, instruction: str, text: str) -> Reply:
        """Ask, and again without what the server may object to. What works is remembered."""
        reply = self._send(instruction, text, self._optional)
        if reply.status not in BAD_REQUEST:
            return reply
        if self._cap_field == "max_tokens" and "max_completion_tokens" in reply.text:
            self._cap_field = "max_completion_tokens"
            return self._negotiate(instruction, text)
        if self._optional and (reply := self._send(instruction, text, {})).status == 200:
            self._optional = {}
        return reply

    def _send(self, instruction: str, text: str, optional: dict[str, Any]) -> Reply:
        """A busy server is waited for."""
        messages = [{"role": "system", "content": instruction}, {"role": "user", "content": text}]
        cap = self._cap or 100 + len(text)  # ample, and it stops a small model that runs on
        body = {"messages": messages, self._cap_field: cap} | optional | self._fields
        for pause in PAUSES:
            if (reply := self._post(body)).status not in BUSY:
                return reply
            sleep(_pause(reply.retry_after, pause))
            checkpoint()
        return self._post(body)

    def _post(self, body: dict[str, Any]) -> Reply:
        deadline, data = monotonic() + TIMEOUT, bytearray()
        with requests.Session() as session:
            session.trust_env = not is_local(self._url)
            with session.post(
                self._url.rstrip("/") + "/chat/completions",
                json=body,
                headers={"Authorization": f"Bearer {self._key}"} if self._key else {},
                auth=lambda request: request,  # or a password in ~/.netrc would be sent
                verify=os.environ.get("SSL_CERT_FILE") or True,
                timeout=(5, TIMEOUT),
                stream=True,
            ) as reply:
                # A server that queues a request may send blank lines, and each restarts `timeout`.
                for byte in reply.iter_content(1):
                    data += byte
                    if monotonic() > deadline:
                        raise requests.ReadTimeout
        status, text = reply.status_code, data.decode(errors="replace").strip()
        # DeepSeek has answered 200 by the time that it drops a queued request or runs out of room.
        if status == 200 and (not text or '"insufficient_system_resource"' in text):
            status, text = 503, text and "insufficient_system_resource"
        return Reply(status, text, reply.headers.get("Retry-After", ""))

    def _refusal(self, reply: Reply) -> Message:
        if reply.status == 401:
            return Message(
                "The server at {host} refused the key in CROSSSUM_SERVER_KEY.", host=self._host
            )
        return Message(
            "The server at {host} answered with error {status}: “{reason}”.",
            host=self._host,
            status=reply.status,
            reason=_reason(reply, self._key),
        )


def _pause(retry_after: str, usual: float) -> float:
    """The header should hold whole seconds or a date, but some servers send a fraction."""
    with suppress(ValueError):
        return min(max(0, float(retry_after)), LONGEST_PAUSE)
    with suppress(InvalidHeader):
        return min(Retry().parse_retry_after(retry_after), LONGEST_PAUSE)
    return usual


def _reason(reply: Reply, key: str) -> str:
    """The server's own words, less any that holds the key or a piece of it: sk-ab***wxyz."""
    error: Any = "" if reply.text.startswith("<") else reply.text  # a web page is not quoted
    with suppress(ValueError):
        error = json.loads(error)
    while error and isinstance(error, dict | list):  # Gemini puts its error in a list
        fields = error if isinstance(error, dict) else {"error": error[0]}
        error = next(filter(None, map(fields.get, ("message", "error", "detail", "msg"))), "")
    said = str(error or responses.get(reply.status, ""))
    pieces = ["***", *(key[i : i + 6] for i in range(max(1, len(key) - 5)) if key)]
    safe = ("…" if any(piece in word for piece in pieces) else word for word in said[:2000].split())
    return " ".join(safe)[:300].rstrip(".。")


def _answer(choice: dict[str, Any]) -> str:
    message, ending = choice["message"], choice.get("finish_reason")
    content = message.get("content") or ""
    if isinstance(content, list):
        content = "".join(part["text"] for part in content if part["type"] == "text")
    answer = _THINKING.sub("", content).strip().removesuffix("</think>")
    if ending in FINISHED:
        return answer
    thought = message.get("reasoning") or message.get("reasoning_content")
    if ending == "length" and (thought or not answer or answer != content.strip()):
        raise InputError(
            "The server's model used up the length allowed for a reply on thinking. Choose "
            "another model, or turn thinking off or raise max_tokens in CROSSSUM_SERVER_EXTRA."
        )
    raise Declined("The server's reply was cut off ({reason}).", reason=str(ending)[:40])
