"""Decides from a tool's result whether the tool failed."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from spansieve.checks.phrases import all_languages
from spansieve_model.json_values import objects, open_json

_ERROR_FIELDS = all_languages.words(lambda language: language.error_fields)
_STATUS_FIELDS = all_languages.words(lambda language: language.status_fields)
_FAILED_STATES = all_languages.words(lambda language: language.failed_states)
_REFUSED_STATES = all_languages.words(lambda language: language.refused_states)
_NO_ERROR = all_languages.words(lambda language: language.no_error) | {"", "0", "00", "0000"}
# Protocols and frameworks define these field names, so they are the same in every language.
_FAILED_FIELDS = {"iserror", "haserror", "failed"}
_SUCCESS_FIELDS = {"ok", "success", "succeeded"}
_HTTP_FIELDS = {"status", "statuscode", "httpstatus"}
_EXIT_FIELDS = {"exitcode", "exitstatus", "returncode"}
# Next to a code field, a field with one of these names is the service's status message, not a person's message.
_MESSAGE_FIELD = re.compile(r"(?:result|res|ret|return|rsp|status)?(?:msg|message)|detail")
_WRAPPERS = {"result", "response", "output", "content", "body"}
_OUTPUT_FIELDS = ("stdout", "stderr", "output")
_MAX_WRAPPERS = 3
_OPENING_CHARS = 300

# Only the start of a result is matched, because a manual or log that a tool fetched may mention errors anywhere.
_FAILURE = all_languages.Pattern(lambda language: language.failure, r"[\W_]{{0,8}}{}", re.IGNORECASE)
# A Python dict that was turned into text with str().
_REPR_FAILURE = re.compile(r"\{'(?:error': ['\"{][^'\"}]|(?:ok|success)': False|status': '(?:error|failed)')")
# Errors from shells and proxies. An exit status counts only with some output: `grep` exits with 1 if it finds nothing.
_EXITED = r"[\[(]?(?:\w+ )?(?:exit(?:ed with)?|failed with(?: exit)?|return)[ _](?:code|status):? "
_EXIT = rf"{_EXITED}[1-9]\d{{0,2}}[\]).]?"
# Coding agents put a command's output between lines such as "Wall time: 2 seconds", one of which has the exit status.
_EXIT_LINE = re.compile(rf"{_EXITED}(-?\d{{1,10}})[\]).]?", re.IGNORECASE)
_HEADER_LINE = re.compile(r"(?!output:|stdout:)[a-z][a-z ]{0,30}:.*|</?\w+>|", re.IGNORECASE)
_MACHINE_FAILURE = re.compile(
    rf"\A{_EXIT}\s+\S|\S\s+{_EXIT}\s*\Z|\A(?:<!doctype[^>]*>\s*)?<html[^>]*>\s*<head>\s*<title>[45]\d\d ", re.IGNORECASE
)


def failure_reason(result: Any, depth: int = _MAX_WRAPPERS) -> str | None:
    if isinstance(result, str):
        if (status := _stated_exit_status(result)) is not None:
            return "has a failed exit status" if status else None
        opening = result[:_OPENING_CHARS].lstrip()
        ends = result if len(result) <= 2 * _OPENING_CHARS else opening + result[-_OPENING_CHARS:]
        is_failure = _FAILURE.opens(opening) or _REPR_FAILURE.match(opening) or _MACHINE_FAILURE.search(ends)
        return "reads as an error message" if is_failure else None
    if isinstance(result, list) and len(result) == 1 and objects(result) and depth:
        # MCP wraps a result in one content block. Any other list is data, and may list failed items legitimately.
        block = result[0]
        if block.get("type") == "text":
            return failure_reason(open_json(block.get("text", block.get("content"))), depth - 1)
    if not isinstance(result, dict):
        return None
    if _exited_with_failure(result):
        return "has a failed exit status"
    for key, value in result.items():
        field = _field(key)
        if field == "code" and "message" in result:
            field = "statuscode"  # without a "message", it could be any kind of code
        if reason := _failure_in_field(field, value):
            return reason
        is_status = _MESSAGE_FIELD.fullmatch(field) and any(str(k).lower().endswith(("code", "cd")) for k in result)
        if (field in _WRAPPERS or is_status) and depth and (reason := failure_reason(open_json(value), depth - 1)):
            return reason
    return None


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
    status = next((value for key, value in fields if type(value) is int and _field(key) in _EXIT_FIELDS), 0)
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
