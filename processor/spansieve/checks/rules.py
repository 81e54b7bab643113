"""Compiles and evaluates the user's CEL rules. `scorer` runs tool and model rules, and assembly runs trace rules."""

from __future__ import annotations

import operator
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from spansieve.checks.verdict import Verdict
from spansieve.config.counters import Count, Counters
from spansieve.config.errors import UsageError
from spansieve.config.scores import Rule
from spansieve_model.json_values import open_json

if TYPE_CHECKING:  # importing CEL costs time and memory, so it is imported only when there are rules
    from cel_expr_python import cel

_VARIABLES = {
    "tool": {"tool": "STRING", "args": "DYN", "result": "DYN", "attributes": "DYN"},
    "model": {"input": "STRING", "output": "STRING", "attributes": "DYN"},
    "trace": {"trace": "DYN"},
}
_ARITHMETIC = {"_+_": operator.add, "_-_": operator.sub, "_*_": operator.mul, "_/_": operator.truediv}
_MIXED_NUMBERS = re.compile(r"applied to '\((int, double|double, int)\)'")
# CEL's error messages quote raw values. So each is recognised by its start and replaced with a message from here.
_CAUSES = {
    "Applying SELECT": "it reads a field of something that is not an object, such as text or null",
    "Index error": "a list has no such index",
    "cannot convert": "a value cannot be converted to that type",
    "String to": "a value cannot be converted to that type",
    "divide by zero": "it divides by zero",
    "modulus by zero": "it divides by zero",
    "invalid regular expression": "a regular expression is not valid",
    "Iteration budget": "it took over 10,000 iterations",
    "integer overflow": "an integer is too large",
    "Integer value": "an integer is too large",
    "<string>.": "an index is outside the string",
}
_ABSENT = re.compile(r'(?:Key not found in map : |No value with name )"?(.*?)"?(?: found in Activation)?', re.DOTALL)
_WRONG_TYPES = re.compile(r"No matching overloads found(?: : ([\w<>=!&|?:@+*/%\[\]-]+)(\([\w, .<>]*\))?)?")


@dataclass(frozen=True, slots=True)
class Outcome:
    """The result of one rule on one span or run."""

    rule: Rule
    result: str  # skipped (`when` does not hold), passed, flagged or failed
    cause: str = ""  # why the rule failed. This may quote the rule, but never a span.


class _Fault(Exception):
    """A rule could not be evaluated."""


class Rules:
    """The rules of one scope."""

    def __init__(self, rules: Sequence[Rule], scope: str, counters: Counters) -> None:
        for name, uses in Counter(rule.name for rule in rules).items():
            if uses > 1:
                raise UsageError(f"{uses} rules are named {name}: give each its own name")
        # All scopes are compiled, so that whichever stage starts first reports a broken rule.
        compiled = [
            (rule, _compile(rule, "when", rule.when or "true"), _compile(rule, "require", rule.require))
            for rule in rules
        ]
        self._rules = [each for each in compiled if each[0].scope == scope]
        self._scope = scope
        self._counters = counters

    def __bool__(self) -> bool:
        return bool(self._rules)

    def mention(self, word: str) -> bool:
        return any(_has_word(f"{rule.when} {rule.require}", word) for rule, _, _ in self._rules)

    def outcomes(self, variables: Mapping[str, Any]) -> Iterator[Outcome]:
        activation = _environment(self._scope).Activation(variables)
        for rule, when, require in self._rules:
            try:
                if not _holds(when, activation, "when", rule.when or ""):
                    yield Outcome(rule, "skipped")
                else:
                    yield Outcome(rule, "passed" if _holds(require, activation, "require", rule.require) else "flagged")
            except _Fault as fault:
                yield Outcome(rule, "failed", str(fault))

    def broken(self, variables: Mapping[str, Any]) -> Iterator[Verdict]:
        for outcome in self.outcomes(variables):
            name = f"rule.{outcome.rule.name}"
            if outcome.result == "failed":
                self._counters.add(Count.CHECK_ERRORS, f"{name}: {outcome.cause}")
            elif outcome.result == "flagged":
                yield Verdict(name, flag=name, reason="The rule applies here, and what it requires does not hold.")


def _holds(expression: cel.Expression, activation: cel.Activation, field: str, source: str) -> bool:
    try:
        outcome = expression.eval(activation)
        if (type := outcome.type().name()) == "BOOL":
            return bool(outcome.value())
        cause = _cause(str(outcome.value()), source) if type == "ERROR" else "it gives neither true nor false"
    except (RuntimeError, ValueError) as error:
        cause = _cause(str(error), source)
    raise _Fault(f"in `{field}`, {cause}")


def _cause(message: str, source: str) -> str:
    message = message.partition(": ")[2]  # drop the status code
    if absent := _ABSENT.fullmatch(message):
        # A key that is not in the rule's source came from the span, so it must not be quoted.
        return f"there is no `{absent[1]}`" if _has_word(source, absent[1]) else "a key that it looks up is absent"
    if wrong := _WRONG_TYPES.match(message):
        operation = (wrong[1] or "").strip("_@").replace("<iter_range>", "a loop") or "an operation"
        return f"{operation} cannot take {wrong[2] or 'values of these types'}"
    return next((cause for start, cause in _CAUSES.items() if message.startswith(start)), "it cannot be evaluated")


def _has_word(source: str, word: str) -> bool:
    return 0 < len(word) <= len(source) and re.search(rf"(?<!\w){re.escape(word)}(?!\w)", source) is not None


def _compile(rule: Rule, field: str, source: str) -> cel.Expression:
    environment = _environment(rule.scope)
    try:
        expression = environment.compile(source)
    except RuntimeError as error:
        problems = re.findall(r"ERROR: <input>:(.*)", str(error)) or [str(error)]
        problems = [each for each in problems if not _MIXED_NUMBERS.search(each)]
        if not problems:  # only the type checker objects to comparing an integer with a double
            return environment.compile(source, disable_check=True)
        raise UsageError(
            f"rule {rule.name}: `{field}` does not compile: {problems[0]}. "
            f"A {rule.scope} rule can use {', '.join(_VARIABLES[rule.scope])}"
        ) from None
    if expression.return_type().name() not in ("BOOL", "DYN"):
        raise UsageError(f"rule {rule.name}: `{field}` must be true or false: compare it with something")
    return expression


@cache
def _environment(scope: str) -> cel.Env:
    from cel_expr_python import cel
    from cel_expr_python.ext import ext_math, ext_strings

    # JSON has one kind of number, and CEL by itself will not multiply an integer by a double.
    mixed = ([cel.Type.INT, cel.Type.DOUBLE], [cel.Type.DOUBLE, cel.Type.INT])
    functions = [
        cel.FunctionDecl(
            name,
            [cel.Overload(f"mixed{name}{n}", cel.Type.DOUBLE, types, impl=apply) for n, types in enumerate(mixed)],
        )
        for name, apply in _ARITHMETIC.items()
    ]
    functions.append(cel.FunctionDecl("json", [cel.Overload("json", cel.Type.DYN, [cel.Type.STRING], impl=open_json)]))
    extensions = [cel.CelExtension("spansieve", functions), ext_strings.ExtStrings(), ext_math.ExtMath()]
    variables = {name: getattr(cel.Type, type) for name, type in _VARIABLES[scope].items()}
    return cel.NewEnv(variables=variables, extensions=extensions)
