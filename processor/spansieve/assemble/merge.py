"""Fills in what the counted span of a call lacks from other spans, and prices the call again if needed."""

from collections.abc import Iterable

from spansieve.assemble.tree import Node
from spansieve.checks.tool_result import TOOL_FAILED
from spansieve.checks.verdict import record_verdict
from spansieve.normalise.price.cost import COST_KEYS, PRICED_BY, Costs
from spansieve.normalise.tokens import PART_OF
from spansieve_model import Kind
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import CostSource

_MODELS = (attr.GEN_AI_REQUEST_MODEL, attr.GEN_AI_RESPONSE_MODEL)
_ABOUT = (*_MODELS, attr.GEN_AI_PROVIDER_NAME, attr.GEN_AI_RESPONSE_TIME_TO_FIRST_CHUNK, attr.SPANSIEVE_STOP_REASON)


def from_duplicate(kept: Node, duplicate: Node, costs: Costs) -> None:
    if kept.kind is Kind.TOOL:
        failure(kept, duplicate)
        return
    had_model = _names_a_model(kept)
    for key in _ABOUT:
        kept.put(key, duplicate.get(key))
    if not any(kept.tokens) and any(duplicate.tokens):
        kept.take((attr.GEN_AI_USAGE_INPUT_TOKENS, attr.GEN_AI_USAGE_OUTPUT_TOKENS))
    missing = [key for key in PRICED_BY if key in duplicate and key not in kept]
    for key in missing:
        kept.put(key, duplicate.get(key))
        # A span that lacks a count may have left it out of its total too.
        if (whole := PART_OF.get(key)) and (duplicate.number(whole) or 0) > (kept.number(whole) or 0):
            kept.replace(whole, duplicate.get(whole))
    was_cached = CostSource.RESPONSE_CACHE in (each.get(attr.SPANSIEVE_COST_SOURCE) for each in (kept, duplicate))
    if missing or was_cached or had_model != _names_a_model(kept):
        kept.take(COST_KEYS)
        kept.put(attr.SPANSIEVE_COST_SOURCE, CostSource.RESPONSE_CACHE.value if was_cached else None)
        costs.put(kept)
    # The kept span may name a router's alias, while the duplicate names the real model.
    if kept.cost is None and attr.SPANSIEVE_COST_SELF_HOSTED not in kept:
        for key in COST_KEYS:
            kept.put(key, duplicate.get(key))


def failure(run: Node, other: Node) -> None:
    """Mark a tool run as failed if another span of the same tool run failed."""
    if other.failed and not run.failed and not run.settled:
        run.span.status.code = run.span.status.STATUS_CODE_ERROR
        run.put(attr.ERROR_TYPE, other.text(attr.ERROR_TYPE) or "_OTHER")
        run.remove(f"{attr.SPANSIEVE_SCORE}.{TOOL_FAILED.name}")
        record_verdict(run, TOOL_FAILED)
        run.facts.tool_failed, run.facts.changed = True, False
        run.facts.error = other.facts.error


def model(node: Node, others: Iterable[Node], costs: Costs) -> None:
    """Give a span that names no model the model of `others`, if they agree on one, and price the span."""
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
