"""One request to an OpenAI-compatible chat endpoint."""

import asyncio
from dataclasses import dataclass

import aiohttp
import msgspec

from spansieve.config.errors import UsageError
from spansieve.config.keys import read_secret
from spansieve.config.scores import JudgeSettings

MAX_REPLY_BYTES = 1_000_000
MAX_WAIT_SECONDS = 60
_FIXES = {
    401: "check judge.api_key",
    403: "check what judge.api_key may use",
    404: "check judge.url and judge.model",
}


@dataclass(frozen=True, slots=True)
class Reply:
    outcome: str
    text: str = ""
    tokens: int = 0
    retryable: bool = False
    wait: float | None = None
    problem: str = ""  # for the log; never the reply's text, which may quote the request or the API key


class _Part(msgspec.Struct):
    type: str = "text"
    text: str | None = None


class _ReplyMessage(msgspec.Struct):
    content: str | list[_Part] | None = None

    @property
    def text(self) -> str:
        if isinstance(self.content, list):
            return "".join(part.text or "" for part in self.content if part.type in ("text", "output_text"))
        return self.content or ""


class _Choice(msgspec.Struct):
    message: _ReplyMessage
    finish_reason: str | None = None


class _Usage(msgspec.Struct):
    total_tokens: int = 0


class _Completion(msgspec.Struct):
    choices: list[_Choice]
    usage: _Usage | None = None


class Client:
    def __init__(self, settings: JudgeSettings) -> None:
        self._settings = settings
        base, mark, query = str(settings.url).partition("?")
        self._url = f"{base.rstrip('/').removesuffix('/chat/completions')}/chat/completions{mark}{query}"
        key = settings.api_key.get_secret_value().strip() if settings.api_key else None
        key = key or (read_secret(settings.api_key_file) if settings.api_key_file else None)
        if key and not (key.isascii() and key.isprintable()):
            raise UsageError("the judge's API key must be one line of ASCII")
        self._headers = {"Authorization": f"Bearer {key}"} if key else {}
        self._limit_field = "max_tokens"

    def ask(self, messages: list[dict[str, str]]) -> Reply:
        """The time-out covers the whole exchange, so a reply that trickles in cannot block a thread."""
        try:
            return asyncio.run(self._ask(messages))
        except TimeoutError:
            return Reply("timed_out", problem="no reply within judge.timeout_seconds")
        except aiohttp.ClientError:
            return Reply("failed", retryable=True, problem="cannot reach judge.url")
        except msgspec.MsgspecError:
            return Reply("bad_reply", problem="the reply is not a chat completion: check judge.url")

    async def _ask(self, messages: list[dict[str, str]]) -> Reply:
        limit_field = self._limit_field
        body = {"model": self._settings.model, "messages": messages, limit_field: self._settings.max_output_tokens}
        async with (
            asyncio.timeout(self._settings.timeout_seconds),
            aiohttp.ClientSession(headers=self._headers, timeout=aiohttp.ClientTimeout()) as session,
            session.post(self._url, json=body, allow_redirects=False) as response,
        ):
            if response.status not in (200, 400):
                return _error_reply(response)
            received = bytearray()
            async for chunk in response.content.iter_any():
                received += chunk
                if len(received) > MAX_REPLY_BYTES:
                    return Reply("bad_reply", problem="the reply is too long")
        if response.status == 400:
            # OpenAI's reasoning models require `max_completion_tokens`, which some other servers reject.
            if limit_field == "max_tokens" and b"max_completion_tokens" in received:
                self._limit_field = "max_completion_tokens"
                return await self._ask(messages)
            return _error_reply(response)
        completion = msgspec.json.decode(received, type=_Completion)
        choice = completion.choices[0] if completion.choices else _Choice(_ReplyMessage())
        problem = "the reply was cut off: raise judge.max_output_tokens" if choice.finish_reason == "length" else ""
        tokens = max(completion.usage.total_tokens, 0) if completion.usage else 0
        return Reply("judged", choice.message.text, tokens, problem=problem)


def _error_reply(response: aiohttp.ClientResponse) -> Reply:
    status, asked = response.status, response.headers.get("Retry-After", "")
    return Reply(
        "rate_limited" if status == 429 else "failed",
        retryable=status == 429 or status >= 500,
        wait=min(int(asked), MAX_WAIT_SECONDS) if asked.isdecimal() and len(asked) < 10 else None,
        problem=f"HTTP {status}: {_FIXES[status]}" if status in _FIXES else f"HTTP {status}",
    )
