"""Decides from a tool's result whether the tool failed."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from spansieve.checks.phrases import all_languages
from spansieve.checks.tool_calls import argument_values, changes_things, name_words
from spansieve_model.json_values import as_text, objects, open_json

_ERROR_FIELDS = all_languages.words(lambda language: language.error_fields)
_STATUS_FIELDS = all_languages.words(lambda language: language.status_fields)
_STATE_FIELDS = (*_STATUS_FIELDS, "state")
_FAILED_STATES = all_languages.words(lambda language: language.failed_states)
_REFUSED_STATES = all_languages.words(lambda language: language.refused_states)
_NO_ERROR = all_languages.words(lambda language: language.no_error) | {"", "0", "00", "0000"}
_PENDING = all_languages.Pattern(lambda language: language.pending_states, r"(?:\w{{1,20}}:?[ _]?)??{}")
# Protocols and frameworks define these field names, so they are the same in every language.
_FAILED_FIELDS = {"iserror", "haserror", "failed"}
_SUCCESS_FIELDS = {"ok", "success", "succeeded"}
_STATE_OF = re.compile(r"^(?:[\w#-]+ ){1,4}(?:is|are|remains) (?:still |now )?")
_HTTP_FIELDS = {"status", "statuscode", "httpstatus"}
_EXIT_FIELDS = {"exitcode", "exitstatus", "returncode"}
# Next to a code field, a field with one of these names is the service's status message, not a person's message.
_MESSAGE_FIELD = re.compile(r"(?:result|res|ret|return|rsp|status)?(?:msg|message)|detail")
_WRAPPERS = {"result", "response", "output", "content", "body"}
_OUTPUT_FIELDS = ("stdout", "stderr", "output")
_ENVELOPE_FIELD = re.compile(
    r".*(?:err|exception|code|status|message|msg|detail|reason|type|time|retry|request|trace|hint|url|suggest).*|path"
)
_RECORD_FIELDS = 3
_MAX_WRAPPERS = 3
_OPENING_CHARS = 300
_ENDING_CHARS = 4_000

# Only the start of a result is matched, because a manual or log that a tool fetched may mention errors anywhere.
_FAILURE = all_languages.Pattern(lambda language: language.failure, r"[\W_]{{0,8}}{}", re.IGNORECASE)
# A Python dict that was turned into text with str().
_REPR_FAILURE = re.compile(r"\{'(?:error': ['\"{][^'\"}]|(?:ok|success)': False|status': '(?:error|failed)')")
# Errors from shells and proxies. An exit status counts only with some output: `grep` exits with 1 if it finds nothing.
_EXITED = (
    r"[\[(<]?(?:\w+:? ){0,3}(?:(?:exit(?:ed with)?|failed with(?: exit)?|return)[ _]?(?:code|status)|종료 ?코드)[:=> ]+"
)
_EXIT = rf"{_EXITED}[1-9]\d{{0,2}}[\]).]?"
# Coding agents put a command's output between lines such as "Wall time: 2 seconds", one of which has the exit status.
_EXIT_LINE = re.compile(rf"{_EXITED}(-?\d{{1,10}})(?:[\]).]|</\w+>)?", re.IGNORECASE)
_HEADER_LINE = re.compile(r"(?!output:|stdout:)[a-z][a-z ]{0,30}:.*|</?\w+>|", re.IGNORECASE)
_MACHINE_FAILURE = re.compile(
    rf"\A{_EXIT}\s+\S|\S\s+{_EXIT}\s*\Z|\A(?:<!doctype[^>]*>\s*)?<html[^>]*>\s*<head>\s*<title>[45]\d\d ", re.IGNORECASE
)
# How the output of a crashed program ends: in Python, in JavaScript or Java, in Go, and under make.
_CRASH = re.compile(
    r"(?:Traceback \(most recent call last\):(?:\n[ \t].*)++\n\w.*(?:\n.*)?"
    r"|(?:Error|Exception)\b.*(?:\n\s+(?:at |\.\.\. ).*)++(?:\s+Node\.js .*)?"
    r"|\ngoroutine \d+ \[running\]:(?:\n.+)++|\*\*\* .* Error \d+|\(core dumped\))\Z"
)
_SHOWS_TEXT = {"read", "cat", "tail", "head", "view", "open", "grep", "log", "logs", "file"}
_SHOWING_COMMAND = re.compile(
    r"(?:sudo )?(?:z?cat|tail|head|less|grep|rg|journalctl|(?:git )?diff|sed -n|\w+ logs)\b"
    r"(?!.*(?:&&|;|\| ?(?!grep|tail|head)\w))"
)
_LOG_FILE = re.compile(r"\.(?:log|err|out)$")
_UNREADABLE = all_languages.Pattern(lambda language: language.unreadable, flags=re.IGNORECASE)


def failure_reason(result: Any, tool: str, arguments: Any, depth: int = _MAX_WRAPPERS) -> str | None:
    if isinstance(result, str):
        if (status := _stated_exit_status(result)) is not None:
            is_shown = _was_fetched(result, tool, arguments) and not _UNREADABLE.found_in(result[-_ENDING_CHARS:])
            return "has a failed exit status" if status and not is_shown else None
        opening = result[:_OPENING_CHARS].lstrip()
        ends = result if len(result) <= 2 * _OPENING_CHARS else opening + result[-_OPENING_CHARS:]
        is_failure = _FAILURE.opens(opening) or _REPR_FAILURE.match(opening) or _MACHINE_FAILURE.search(ends)
        if is_failure or ("\n" in result and changes_things(tool) and _ends_badly(result)):
            return None if _was_fetched(result, tool, arguments) else "reads as an error message"
        return None
    if isinstance(result, list) and len(result) == 1 and objects(result) and depth:
        # MCP wraps a result in one content block. Any other list is data, and may list failed items legitimately.
        block = result[0]
        if block.get("type") == "text":
            return failure_reason(open_json(block.get("text", block.get("content"))), tool, arguments, depth - 1)
    if not isinstance(result, dict):
        return None
    if _exited_with_failure(result):
        return "has a failed exit status"
    for key, value in result.items():
        field = _field(key)
        if field == "code" and "message" in result:
            field = "statuscode"  # without a "message", it could be any kind of code
        if reason := _failure_in_field(field, value):
            if field not in _ERROR_FIELDS | _STATUS_FIELDS or changes_things(tool) or not _is_record(result):
                return reason
            continue
        is_status = _MESSAGE_FIELD.fullmatch(field) and any(str(k).lower().endswith(("code", "cd")) for k in result)
        is_output = field in _OUTPUT_FIELDS and _EXIT_FIELDS.isdisjoint(map(_field, result))
        is_wrapper = depth and (field in _WRAPPERS or is_status or is_output)
        if is_wrapper and (reason := failure_reason(open_json(value), tool, arguments, depth - 1)):
            return reason
    return None


def error_text(result: Any, depth: int = _MAX_WRAPPERS) -> str:
    """The line of a failed result that says what went wrong."""
    if isinstance(result, list) and result and depth:
        return error_text(result[0], depth - 1)
    if isinstance(result, dict) and depth:
        fields = {_field(key): value for key, value in result.items() if value and value is not True}
        named = (
            *sorted(_ERROR_FIELDS),
            "stderr",
            *filter(_MESSAGE_FIELD.fullmatch, fields),
            "reason",
            "text",
            "stdout",
        )
        said = [fields[name] for name in (*named, *sorted(_WRAPPERS)) if name in fields]
        return " ".join(error_text(open_json(each), depth - 1) for each in said[:2])
    lines = [line for line in as_text(result)[-_ENDING_CHARS:].splitlines() if line.strip()]
    errors = [line for line in lines if _FAILURE.opens(line) and not line.startswith((" ", "Traceback"))]
    return (errors or [line for line in lines if not _EXIT_LINE.fullmatch(line)] or [""])[-1][:_OPENING_CHARS]


def _ends_badly(output: str) -> bool:
    """True if a command's output ends in a crash, or the last exit status that it states is a failure."""
    ending = output[-_ENDING_CHARS:].rstrip()
    stated = [each for line in ending.splitlines() if (each := _EXIT_LINE.fullmatch(line.strip()))]
    return int(stated[-1][1]) != 0 if stated else _CRASH.search(ending) is not None


def _was_fetched(text: str, tool: str, arguments: Any) -> bool:
    """True if the error is the content of a file or log that the tool was asked to show."""
    values = [str(value) for _, value in argument_values({"arguments": arguments})]
    shows_text = not changes_things(tool) and not _SHOWS_TEXT.isdisjoint(name_words(tool))
    if not shows_text and not any(map(_SHOWING_COMMAND.match, values)):
        return False
    above, _, last = text.strip().rpartition("\n")
    if not above:
        return any(map(_LOG_FILE.search, values)) and not _UNREADABLE.found_in(last)
    return not (_UNREADABLE.found_in(last) and any(word in last for each in values for word in each.split()[-1:]))


def _is_record(result: dict[Any, Any]) -> bool:
    """True for a ticket or a job that was looked up, whose `error` or `status` is data like its other fields."""
    own = [key for key, value in result.items() if value and not _ENVELOPE_FIELD.fullmatch(_field(key))]
    return len(own) >= _RECORD_FIELDS and any(isinstance(result[key], str) for key in own)


def is_pending(result: Any) -> bool | None:
    """Whether the result's status says that the work is still to be done. None if it has no status."""
    if not isinstance(result, dict):
        return (_PENDING.opens(_STATE_OF.sub("", result.lower(), 1)) or None) if isinstance(result, str) else None
    fields = (pair for each in (result, *objects(list(result.values()))) for pair in each.items())
    states = (value for key, value in fields if isinstance(value, str) and _field(key).endswith(_STATE_FIELDS))
    return next((_PENDING.opens(each.lower()) for each in states), None)


def was_refused(result: Any) -> bool:
    """True for a status such as "declined": the tool worked, but did not make the change that was asked for."""
    fields = result.items() if isinstance(result, dict) else ()
    return any(key in _STATUS_FIELDS and str(value).lower() in _REFUSED_STATES for key, value in fields)


def _field(key: Any) -> str:
    return str(key).lower().replace("_", "").replace("-", "")


def _stated_exit_status(text: str) -> int | None:
    """The status in the header lines above or below the output. One inside the output may be another command's."""
    if "\n" not in text.strip():
        return None
    above, below = text[:_OPENING_CHARS].splitlines(), text[-_OPENING_CHARS:].splitlines()
    stated = map(_EXIT_LINE.fullmatch, (*_header(above), *_header(below[::-1])))
    return next((int(each[1]) for each in stated if each), None)


def _header(lines: list[str]) -> Iterator[str]:
    return takewhile(lambda line: _HEADER_LINE.fullmatch(line) or _EXIT_LINE.fullmatch(line), map(str.strip, lines))


def _exited_with_failure(result: dict[Any, Any]) -> bool:
    metadata = result.get("metadata")
    fields = (*result.items(), *(metadata.items() if isinstance(metadata, dict) else ()))
    codes = (open_json(value) for key, value in fields if _field(key) in _EXIT_FIELDS)
    status = next((code for code in codes if type(code) is int), 0)
    outputs = [result[key] for key in _OUTPUT_FIELDS if key in result]
    found_nothing = status == 1 and bool(outputs) and not any(outputs)
    return status != 0 and not found_nothing


def _failure_in_field(field: str, value: Any) -> str | None:
    if field in _ERROR_FIELDS and _reports_error(field, value):
        return "has an error field that is set"
    if (field in _FAILED_FIELDS and value is True) or (field in _SUCCESS_FIELDS and value is False):
        return "says that it did not succeed"
    if field in _STATUS_FIELDS and isinstance(value, str) and value.lower() in _FAILED_STATES:
        return "has a failed status"
    if field in _HTTP_FIELDS and isinstance(value, int) and 400 <= value < 600:
        return "has an HTTP error status"
    return None


def _reports_error(field: str, value: Any) -> bool:
    if isinstance(value, str):
        return value.strip().lower() not in _NO_ERROR
    if isinstance(value, dict):
        return any(_reports_error("", each) for each in value.values())
    if isinstance(value, float) or (field == "errors" and isinstance(value, int)):
        return False  # a margin of error, or a count in a report
    return bool(value)
