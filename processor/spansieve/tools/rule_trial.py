"""Tries a team's rules on saved or stored traces. Any text that it returns from a span is masked."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from spansieve.assemble.trace_rules import assembled_runs
from spansieve.checks.call import Call
from spansieve.checks.rules import Outcome, Rules
from spansieve.checks.scorer import rule_variables
from spansieve.config.counters import Counters
from spansieve.config.scores import Rule
from spansieve.config.settings import Settings
from spansieve.normalise.normaliser import Normaliser
from spansieve.normalise.price.pricer import Pricer
from spansieve.server.in_process import InProcess
from spansieve_model import Record
from spansieve_model.signals import TRACES, Request, Signal

_SHOWN = ("args", "result", "tools", "input", "output")


@dataclass(frozen=True, slots=True)
class Match:
    result: str
    cause: str
    trace_id: str
    span_id: str
    span: str
    saw: dict[str, Any]


@dataclass(slots=True)
class RuleResult:
    """`checked` counts the spans or runs in the rule's scope. The other counts omit those where `when` is false."""

    rule: str
    scope: str
    checked: int = 0
    passed: int = 0
    flagged: int = 0
    failed: int = 0
    causes: dict[str, int] = field(default_factory=dict)
    matches: list[Match] = field(default_factory=list)


class RuleTrial:
    def __init__(self, rules: Sequence[Rule], examples: int) -> None:
        self._rules = {scope: Rules(rules, scope, Counters()) for scope in ("tool", "model", "trace")}
        self._examples = examples
        self._kept: Counter[Outcome] = Counter()
        self.results = {rule.name: RuleResult(rule.name, rule.scope) for rule in rules}
        self.traces = 0

    def on_saved(self, settings: Settings, requests: Iterable[tuple[Signal, Request]]) -> None:
        """As in the sidecar, tool and model rules see raw text, and trace rules see masked text."""
        stages = Normaliser(settings.normalise), Pricer(settings.prices)
        on_raw: dict[tuple[bytes, bytes], list[Outcome]] = {}
        traces: dict[bytes, list[Record]] = {}
        with InProcess(settings) as batch:
            for request in (request for signal, request in requests if signal is TRACES):
                for span in Record.spans_of(TRACES.parse(request.SerializeToString())):
                    for stage in stages:
                        stage(span)
                    on_raw[span.span.trace_id, span.id] = self._on_call(span)
                batch.add(TRACES, request)
            for span in (
                span for signal, each in batch.results() if signal is TRACES for span in Record.spans_of(each)
            ):
                traces.setdefault(span.span.trace_id, []).append(span)
        for trace_id, spans in traces.items():
            self._on_trace(spans, (on_raw.get((trace_id, span.id), []) for span in spans))

    def on_stored(self, spans: list[Record]) -> None:
        self._on_trace(spans, map(self._on_call, spans))

    def _on_call(self, span: Record) -> list[Outcome]:
        call = Call(span)
        variables = rule_variables(call) if self._rules.get(call.kind) else None
        return list(self._rules[call.kind].outcomes(variables)) if variables else []

    def _on_trace(self, spans: list[Record], of_calls: Iterable[list[Outcome]]) -> None:
        self.traces += 1
        for span, outcomes in zip(spans, of_calls, strict=True):
            if outcomes:
                self._note(span, outcomes, rule_variables(Call(span)) or {})
        for root, variables in assembled_runs(spans) if self._rules["trace"] else ():
            self._note(root, self._rules["trace"].outcomes(variables), variables["trace"])

    def _note(self, span: Record, outcomes: Iterable[Outcome], masked: dict[str, Any]) -> None:
        for outcome in outcomes:
            result = self.results[outcome.rule.name]
            result.checked += 1
            if outcome.result == "skipped":
                continue
            setattr(result, outcome.result, getattr(result, outcome.result) + 1)
            if outcome.cause:
                result.causes[outcome.cause] = result.causes.get(outcome.cause, 0) + 1
            self._kept[outcome] += 1
            if self._kept[outcome] <= self._examples:
                saw = {name: masked[name] for name in _SHOWN if name in masked}
                ids = span.span.trace_id.hex(), span.id.hex()
                result.matches.append(Match(outcome.result, outcome.cause, *ids, span.span.name, saw))
