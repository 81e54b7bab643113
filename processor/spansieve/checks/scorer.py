"""The score stage: runs every check on a span or log record, and writes the results on it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from importlib.metadata import entry_points

from spansieve.checks import facts
from spansieve.checks.answers import empty_answer, refusal, repetition, stop_reason
from spansieve.checks.call import Call
from spansieve.checks.claims import unbacked_claim
from spansieve.checks.groundedness import Groundedness
from spansieve.checks.injection import Injection
from spansieve.checks.prompt_leak import prompt_leak
from spansieve.checks.retrieval import empty_retrieval, off_topic_retrieval
from spansieve.checks.rules import Rules
from spansieve.checks.tool_result import tool_result, unresolved_error
from spansieve.checks.toolset import Toolsets
from spansieve.checks.unfinished import asks_for_human, tool_call_as_text, unkept_promise
from spansieve.checks.unsourced import unsourced_argument
from spansieve.checks.user_repeats import user_repeats
from spansieve.checks.verdict import Verdict, record_verdict
from spansieve.checks.wrong_language import wrong_language
from spansieve.config.counters import Count, Counters
from spansieve.config.errors import UsageError
from spansieve.config.keys import Key
from spansieve.config.scores import Rule, ScoreSettings
from spansieve_model import Kind, Record
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import Operation

ENTRY_POINT_GROUP = "spansieve.scorers"

# The CEL variables of each rule scope. A variable is defined only if the call has the attribute.
_VARIABLES = {
    "tool": {"args": attr.GEN_AI_TOOL_CALL_ARGUMENTS, "result": attr.GEN_AI_TOOL_CALL_RESULT},
    "model": {"input": attr.GEN_AI_INPUT_MESSAGES, "output": attr.GEN_AI_OUTPUT_MESSAGES},
}

Check = Callable[[Call], Iterable[Verdict] | Verdict | None]


def _built_in(settings: ScoreSettings, key: Key) -> dict[str, Check]:
    return {
        "tool_args": Toolsets().check_call,
        "tool_result": tool_result,
        "stop_reason": stop_reason,
        "empty_retrieval": empty_retrieval,
        "refusal": refusal,
        "groundedness": Groundedness(settings.ungrounded_below),
        "unbacked_claim": unbacked_claim,
        "unsourced_argument": unsourced_argument,
        "injection": Injection(),
        "unresolved_error": unresolved_error,
        "off_topic_retrieval": off_topic_retrieval,
        "empty_answer": empty_answer,
        "wrong_language": wrong_language,
        "prompt_leak": prompt_leak,
        "user_repeats": partial(user_repeats, key),
        "tool_call_as_text": tool_call_as_text,
        "unkept_promise": unkept_promise,
        "repetition": repetition,
        "asks_for_human": asks_for_human,
    }


class Scorer:
    def __init__(
        self,
        settings: ScoreSettings,
        rules: Sequence[Rule],
        key: Key,
        counters: Counters,
        to_types: Callable[[str], str] = str,
    ) -> None:
        """`to_types` replaces the personal data in a text with its type."""
        self._key, self._to_types = key, to_types
        self._counters = counters
        self._recheck = settings.recheck
        self._rules = {scope: Rules(rules, scope, counters) for scope in ("tool", "model")}
        built_in = _built_in(settings, key)
        self._checks: dict[str, Check] = {
            name: check for name, check in built_in.items() if name not in settings.disable
        }
        self._checks |= {"rules": self._broken_rules} | _load_plugins(settings.disable, built_in)

    def __call__(self, record: Record) -> None:
        if record.kind is Kind.NOT_LLM:
            return
        call = Call(record)
        record.facts.kind = Kind(call.kind)
        if not call.kind:
            return
        # A span that an earlier pass checked has since been masked, and placeholders would fail schemas and rules.
        masked = attr.SPANSIEVE_CHECKED in record.attributes and not self._recheck
        if not masked:
            for name, check in self._checks.items():
                self._run(name, check, call, record)
            record.put(attr.SPANSIEVE_CHECKED, True)
        facts.gather(call, self._key, self._to_types, masked=masked)

    def _run(self, name: str, check: Check, call: Call, record: Record) -> None:
        try:
            outcome = check(call)
            verdicts = [outcome] if isinstance(outcome, Verdict) else list(outcome or ())
            for verdict in verdicts:
                record_verdict(record, verdict)
        except (Exception, SystemExit) as error:  # its message may quote the span, so only its type is reported
            self._counters.add(Count.CHECK_ERRORS, f"{name}: it raised {type(error).__name__}")

    def _broken_rules(self, call: Call) -> Iterator[Verdict]:
        if (rules := self._rules.get(call.kind)) and (variables := rule_variables(call)):
            yield from rules.broken(variables)


def rule_variables(call: Call) -> dict[str, object] | None:
    """The variables that a rule can read, or None if rules do not apply to this kind of call."""
    if call.kind not in _VARIABLES or call.attributes.get(attr.GEN_AI_OPERATION_NAME) == Operation.EMBEDDINGS:
        return None
    variables = {name: getattr(call, name) for name, key in _VARIABLES[call.kind].items() if key in call.attributes}
    variables |= {"tool": call.tool} if call.kind == "tool" else {}
    return variables | {"attributes": dict(call.attributes)}


def _load_plugins(disabled: Sequence[str], built_in: Iterable[str]) -> dict[str, Check]:
    installed = {each.name: each for each in entry_points(group=ENTRY_POINT_GROUP)}
    known = sorted({*built_in, *installed})
    for name in disabled:
        if name not in known:
            raise UsageError(f"scores.disable: there is no scorer {name}. There are: {', '.join(known)}")
    plugins = {}
    for name in sorted(installed.keys() - set(disabled)):
        try:
            plugins[name] = installed[name].load()
        except Exception as error:
            raise UsageError(f"scorer {name} does not load ({error!r}): fix it or list it in scores.disable") from None
    return plugins
