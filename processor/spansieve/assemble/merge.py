"""The record that counts takes what it lacks from other spans, and is priced again if that tells more."""

from collections.abc import Iterable

from spansieve.assemble.tree import Node
from spansieve.checks.verdict import Verdict, record_verdict
from spansieve.normalise.price.cost import COST_KEYS, Costs
from spansieve_model import Kind
from spansieve_model.record import MEDIA_TOKENS
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import CostSource

_MODELS = (attr.GEN_AI_REQUEST_MODEL, attr.GEN_AI_RESPONSE_MODEL)
_ABOUT = (*_MODELS, attr.GEN_AI_PROVIDER_NAME, attr.GEN_AI_RESPONSE_TIME_TO_FIRST_CHUNK, attr.SPANSIEVE_STOP_REASON)
_INPUT, _OUTPUT = attr.GEN_AI_USAGE_INPUT_TOKENS, attr.GEN_AI_USAGE_OUTPUT_TOKENS
# A record that does not know of a part may have left it out of the whole.
_PART_OF = {
    attr.GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS: _INPUT,
    attr.GEN_AI_USAGE_CACHE_WRITE_INPUT_TOKENS: _INPUT,
    attr.GEN_AI_USAGE_REASONING_OUTPUT_TOKENS: _OUTPUT,
}
_PRICED = (
    *(_INPUT, _OUTPUT, *_PART_OF),
    *(key for keys in MEDIA_TOKENS.values() for key in keys),
    *(attr.SPANSIEVE_COST_CACHE_WRITE_1H_TOKENS, attr.SPANSIEVE_COST_REPORTED_USD),
)
_TOOL_FAILED = Verdict("tool_result", 0, "tool_error", "The tool run failed.")


def from_twin(kept: Node, twin: Node, costs: Costs) -> None:
    if kept.released:
        return
    if kept.kind is Kind.TOOL:
        failure(kept, twin)
        return
    had_model = _names_a_model(kept)
    for key in _ABOUT:
        kept.put(key, twin.get(key))
    if not any(kept.tokens) and any(twin.tokens):
        kept.take((_INPUT, _OUTPUT))
    news = [key for key in _PRICED if key in twin and key not in kept]
    for key in news:
        kept.put(key, twin.get(key))
        if (whole := _PART_OF.get(key)) and (twin.number(whole) or 0) > (kept.number(whole) or 0):
            kept.replace(whole, twin.get(whole))
    was_stored = CostSource.RESPONSE_CACHE in (each.get(attr.SPANSIEVE_COST_SOURCE) for each in (kept, twin))
    if news or was_stored or had_model != _names_a_model(kept):
        kept.take(COST_KEYS)
        kept.put(attr.SPANSIEVE_COST_SOURCE, CostSource.RESPONSE_CACHE.value if was_stored else None)
        costs.put(kept)
    if kept.cost is None:  # it names a router's alias, and the twin the model behind it
        for key in COST_KEYS:
            kept.put(key, twin.get(key))


def failure(run: Node, witness: Node) -> None:
    """A tool run failed if another record of it says so."""
    if witness.failed and not run.failed and not run.settled:
        run.span.status.code = run.span.status.STATUS_CODE_ERROR
        run.put(attr.ERROR_TYPE, witness.text(attr.ERROR_TYPE) or "_OTHER")
        run.remove(f"{attr.SPANSIEVE_SCORE}.{_TOOL_FAILED.name}")
        record_verdict(run, _TOOL_FAILED)
        run.facts.tool_failed, run.facts.changed = True, False


def model(node: Node, others: Iterable[Node], costs: Costs) -> None:
    """For usage on a span that names no model: the one that the others agree on."""
    if _names_a_model(node):
        return
    named = {name: other for other in others if (name := other.text(_MODELS[0]) or other.text("model"))}
    if len(named) == 1:
        [(name, other)] = named.items()
        node.put(attr.GEN_AI_REQUEST_MODEL, name)
        node.put(attr.GEN_AI_PROVIDER_NAME, other.get(attr.GEN_AI_PROVIDER_NAME))
        costs.put(node)


def _names_a_model(node: Node) -> bool:
    return any(key in node for key in _MODELS)
