"""Builds the arguments of targets and evaluators, and validates what evaluators return."""

import inspect
import numbers
import re
import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from spansieve.config.errors import UsageError
from spansieve.tools.experiments.dataset import Case
from spansieve.tools.experiments.tool_calls import Replay, can_replay

Function = Callable[..., Any]
_BY_NAME = {"inputs", "outputs", "reference_outputs", "tool_calls"}


@dataclass(frozen=True, slots=True)
class Score:
    key: str
    value: float
    comment: str | None


def checked_name(what: str, name: object) -> str:
    """Validate a name that becomes part of an attribute key or is typed into a filter."""
    if not isinstance(name, str) or not re.fullmatch(r"\w[\w.-]{0,63}", name):
        raise UsageError(f"{what} takes up to 64 letters, digits, dots, dashes and underscores")
    return name


def name_of(function: Function) -> str:
    return str(getattr(function, "__name__", type(function).__name__))


def target_arguments(target: Function, case: Case, replay: Replay | None) -> tuple[list[Any], dict[str, Any]]:
    offered = {"history": case.history, "replay": replay}
    return [case.input], {name: value for name, value in offered.items() if takes(target, name)}


def evaluator_arguments(
    evaluator: Function, case: Case, outputs: Any, tool_calls: list[Any]
) -> tuple[list[Any], dict[str, Any]]:
    """Pass arguments by name if the evaluator uses our names. Else pass the outputs, then the reference outputs."""
    given = {"inputs": case.input, "outputs": outputs, "reference_outputs": case.expected, "tool_calls": tool_calls}
    parameters = _parameters(evaluator)
    named = {name: value for name, value in given.items() if name in parameters}
    required = {name for name, each in parameters.items() if each.default is each.empty}
    if named.keys() & {"outputs", "tool_calls"} and required <= _BY_NAME:
        return [], named
    return [outputs, case.expected], {name: named[name] for name in ("inputs", "tool_calls") if name in named}


def takes(function: Function, parameter: str) -> bool:
    return parameter in _parameters(function)


def where_raised(error: BaseException, evaluator: Function) -> str:
    """The innermost traceback line in the evaluator's own file, or else the innermost line in any file."""
    frames = traceback.extract_tb(error.__traceback__)
    own = getattr(getattr(inspect.unwrap(evaluator), "__code__", None), "co_filename", None)
    frame = next((frame for frame in reversed(frames) if frame.filename == own), frames[-1])
    return f"{Path(frame.filename).name}, line {frame.lineno}" + (f": {frame.line}" if frame.line else "")


def check_replay(target: Function, cases: list[Case]) -> None:
    for number, case in enumerate(cases, 1) if takes(target, "replay") else ():
        if not can_replay(case.tool_results):
            raise UsageError(f'case {number}: `tool_results` must be a list of {{"tool", "args", "result"}}')


def check_signatures(target: Function, evaluators: list[Function]) -> None:
    """Reject a function that cannot take its arguments, before any case runs and costs money."""
    case = Case("")
    calls = [(target, target_arguments(target, case, None), "the case's input")]
    calls += [(each, evaluator_arguments(each, case, "", []), "outputs and reference_outputs") for each in evaluators]
    for function, (positional, named), expected in calls:
        try:
            inspect.signature(function).bind(*positional, **named)
        except TypeError:
            raise UsageError(f"{name_of(function)} must be a function that takes {expected}") from None
        except ValueError:  # built-in functions may have no signature
            continue


def _parameters(function: Function) -> Mapping[str, inspect.Parameter]:
    try:
        return inspect.signature(function).parameters
    except (TypeError, ValueError):
        return {}


def scores_in(result: Any, default_key: str) -> list[Score]:
    """The scores in an evaluator's result. Raises UsageError if the result is not a valid score."""
    if isinstance(result, list | tuple):
        return [score for each in result for score in scores_in(each, default_key)]
    fields = result if isinstance(result, Mapping) else {"score": result}
    value = fields.get("score", "")
    if value is None:
        return []
    value = value.item() if hasattr(value, "item") else value  # NumPy's booleans are not numbers
    if not isinstance(value, numbers.Real) or not 0 <= float(value) <= 1:
        raise UsageError('it must return a score from 0 to 1, a bool, None or {"key", "score", "comment"}')
    key = checked_name("a score's key", fields.get("key", default_key.strip("<>"))).lower()
    comment = fields.get("comment")
    return [Score(key, float(value), None if comment is None else str(comment))]
