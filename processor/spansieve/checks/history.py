"""Sorts a model call's input into messages, tool results and documents, once for all checks."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from spansieve.checks.tool_calls import changes_things
from spansieve.checks.tool_failure import failure_reason, was_refused
from spansieve_model.json_values import as_text, objects, open_json
from spansieve_model.lazy import cached_property
from spansieve_model.messages import SERVER_CALL, SERVER_RESULT, TEXT, TOOL_CALL, TOOL_RESULT, Part

_DOCUMENTS = ("document", "search_result")
_MEDIA = ("blob", "file", "uri")
_MAX_PARALLEL_CALLS = 128


@dataclass
class ToolExchange:
    """A tool call and its result. Either may be missing."""

    call: Part | None
    answer: Part | None = None
    turn: int = 0  # how many messages the user had sent by then

    @property
    def name(self) -> str:
        return str(self.call.fields.get("name") or "") if self.call else ""

    @cached_property
    def result(self) -> Any:
        return open_json(open_json(_content(self.answer))) if self.answer else None  # often JSON-encoded twice

    @cached_property
    def failed(self) -> bool:
        marked = self.answer is not None and self.answer.fields.get("is_error") is True
        return marked or failure_reason(self.result, self.name, self.call and self.call.content) is not None

    @property
    def changed(self) -> bool:
        return changes_things(self.name) and not self.failed and not was_refused(self.result)


class History:
    def __init__(self, given: Sequence[Part], documents: Any) -> None:
        self.system: list[str] = []
        self.user: list[str] = []
        self.assistant: list[str] = []
        self.uses: list[ToolExchange] = []
        self.just_answered: ToolExchange | None = None  # the last tool result, unless a user message follows it
        self.replied_to = 0  # how many of the assistant's texts came before the user's latest message
        self.has_media = False
        self.has_gaps = False  # something could not be read, or a result came without its call
        self.documents = [as_text(each["content"]) for each in objects(documents) if "content" in each]
        self._waiting: list[ToolExchange] = []
        for part in given:
            kind, role = part.type, part.role
            if kind == TEXT and role != "tool":
                texts = self.user if role == "user" else self.assistant if role == "assistant" else self.system
                texts.append(as_text(part.fields.get("content") or ""))
                if role == "user":
                    self.just_answered, self.replied_to = None, len(self.assistant)
            elif kind in (TOOL_CALL, SERVER_CALL):
                self.uses.append(ToolExchange(part, turn=len(self.user)))
                self._waiting.append(self.uses[-1])
            elif kind in (TOOL_RESULT, SERVER_RESULT, TEXT):
                self._answer(part)
            elif kind in _DOCUMENTS:
                self.documents.append(as_text(part.fields))
            elif kind in _MEDIA:
                self.has_media = True
            elif kind is None:
                self.has_gaps = True

    def _answer(self, part: Part) -> None:
        """Attach a result to the waiting tool call with the same id, or else to the oldest waiting call."""
        waiting, call_id = self._waiting, part.fields.get("id")
        del waiting[:-_MAX_PARALLEL_CALLS]
        if waiting:
            same = (n for n, use in enumerate(waiting) if use.call and use.call.fields.get("id") == call_id)
            use = waiting.pop(next(same, 0) if len(waiting) > 1 else 0)
        else:
            self.uses.append(use := ToolExchange(None, turn=len(self.user)))
            self.has_gaps = True
        use.answer, self.just_answered = part, use

    @cached_property
    def sources(self) -> list[str]:
        """Tool results and documents."""
        return [as_text(_content(use.answer)) for use in self.uses if use.answer] + self.documents


def _content(result: Part) -> Any:
    return result.content if result.type == TEXT else result.fields.get("response", result.fields)
