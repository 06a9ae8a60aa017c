"""One question to a chat model behind an OpenAI-compatible endpoint, and how that can fail."""

import os
import re
from contextlib import suppress
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import requests
from urllib3 import Retry

from crosssum.errors import InputError, Message
from crosssum.translation.protocol import Declined

TIMEOUT = 120.0  # seconds for a reply: a model on a laptop is slow
PATIENCE = Retry(  # with a busy server: five more tries, over half a minute
    total=5,
    connect=0,
    read=False,
    allowed_methods=None,
    status_forcelist=(408, 429, 500, 502, 503, 504, 529),
    backoff_factor=1,
    retry_after_max=60,
    raise_on_status=False,
)
BAD_REQUEST = (400, 413, 422)  # the fault is in what was sent, so something else may pass
FINISHED = ("stop", "eos", "end_turn", None)

# Some servers put the opening tag in the prompt, so that the reply has only the closing one.
_THINKING = re.compile(r"(?is)^.*[<\[]/think(?:ing)?[>\]](?=\s*\S)|[<\[]think(?:ing)?[>\]].*")


def is_local(url: str) -> bool:
    """A proxy cannot reach an address on this machine, so that is asked directly."""
    with suppress(ValueError):  # the host has a name
        host = urlsplit(url).hostname or ""
        return host == "localhost" or ip_address(host).is_loopback
    return False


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
        messages = [{"role": "system", "content": instruction}, {"role": "user", "content": text}]
        cap = self._cap or 100 + len(text)  # ample, and it stops a small model that runs on
        try:
            return _answer(self._post(messages, cap, self._optional).json()["choices"][0])
        except InputError:
            raise
        except requests.ReadTimeout:
            fault = Message("The server at {host} took too long to answer.", host=self._host)
        except (requests.JSONDecodeError, AttributeError, LookupError, TypeError):
            fault = Message("The server at {host} did not answer as a chat model.", host=self._host)
        except requests.RequestException:
            fault = Message("The server at {host} cannot be reached.", host=self._host)
        except ValueError:
            fault = Message(
                "A proxy's address should start with http://, https:// or socks5://. "
                "Check ALL_PROXY, HTTP_PROXY and HTTPS_PROXY."
            )
        raise InputError(fault)

    def _post(self, messages: Any, cap: int, optional: dict[str, Any]) -> requests.Response:
        """Ask, and again without what the server may object to. What works is remembered."""
        with requests.Session() as session:
            session.trust_env = not is_local(self._url)
            session.mount(self._url, requests.adapters.HTTPAdapter(max_retries=PATIENCE))
            reply = session.post(
                self._url.rstrip("/") + "/chat/completions",
                json={"messages": messages, self._cap_field: cap} | optional | self._fields,
                headers={"Authorization": f"Bearer {self._key}"} if self._key else {},
                auth=lambda request: request,  # or a password in ~/.netrc would be sent
                verify=os.environ.get("SSL_CERT_FILE") or True,
                timeout=(5, TIMEOUT),
            )
        if reply.ok:
            self._optional = optional
            return reply
        if reply.status_code not in BAD_REQUEST:
            raise InputError(self._refusal(reply))
        if self._cap_field == "max_tokens" and "max_completion_tokens" in reply.text:
            self._cap_field = "max_completion_tokens"
            return self._post(messages, cap, optional)
        if optional:
            return self._post(messages, cap, {})
        raise Declined(self._refusal(reply))

    def _refusal(self, reply: requests.Response) -> Message:
        host, status = self._host, reply.status_code
        if status == 401:
            return Message(
                "The server at {host} refused the key in CROSSSUM_SERVER_KEY.", host=host
            )
        if status == 404:
            return Message("The server at {host} has no such model or address.", host=host)
        return Message(
            "The server at {host} answered with error {status}: “{reason}”.",
            host=host,
            status=status,
            reason=_reason(reply, self._key),
        )


def _reason(reply: requests.Response, key: str) -> str:
    """The server's own words, less any that holds the key or a piece of it: sk-ab***wxyz."""
    said = reply.reason
    with suppress(ValueError, AttributeError):
        error = reply.json().get("error") or reply.json()
        said = str(error.get("message") or error.get("detail") if type(error) is dict else error)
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
