"""Copies session, user and prompt from the span where the app set them to the calls below it."""

from spansieve.assemble.runs import Run
from spansieve.assemble.tree import Node
from spansieve_model import Kind
from spansieve_model.kind import WORK
from spansieve_semconv import attributes as attr

# A plain HTTP root is not normalised, so OpenTelemetry's general keys are read as well.
CONVERSATION_KEYS = (attr.GEN_AI_CONVERSATION_ID, attr.SESSION_ID)
_IDS = {attr.GEN_AI_CONVERSATION_ID: CONVERSATION_KEYS, attr.USER_ID: (attr.USER_ID, "enduser.id")}
_PROMPT = (attr.GEN_AI_PROMPT_NAME, attr.GEN_AI_PROMPT_VERSION)
_SOURCES = frozenset((*_PROMPT, *(key for keys in _IDS.values() for key in keys)))

Context = dict[str, str]


def pass_down(run: Run) -> None:
    contexts: dict[Node | None, Context] = {None: _context(run.root, {}) if run.root else {}}
    for node in run.nodes:
        context = contexts[node] = _context(node, contexts[node.parent])
        if node.kind in WORK:
            takes_prompt = node.kind is Kind.MODEL and not node.is_embedding
            for key, value in context.items():
                if takes_prompt or key not in _PROMPT:
                    node.put(key, value)


def add_prompt_to_late_scores(nodes: list[Node]) -> None:
    """Copy the judged span's prompt to a score that arrives later, so that feedback can compare prompt versions."""
    scores = [node for node in nodes if node.is_evaluation_span and node.parent]
    prompts: dict[Node | None, Context] = {}
    for node in sorted(nodes, key=lambda node: (node.is_root, node.end, node.id)) if scores else ():
        if (node.kind is Kind.MODEL or node.is_root) and (
            own := {key: node.text(key) for key in _PROMPT if key in node}
        ):
            prompts[node] = prompts[node.top] = own
    for score in scores:
        for key, value in prompts.get(score.parent, {}).items():
            score.put(key, value)


def _context(node: Node, above: Context) -> Context:
    # An agent that a tool runs is another agent, with a prompt of its own.
    delegated = node.kind is Kind.AGENT and node.within is not None and node.within.kind is Kind.TOOL
    if not delegated and _SOURCES.isdisjoint(node.keys()):
        return above
    name = node.text(attr.GEN_AI_PROMPT_NAME)
    other_prompt = delegated or (name and name != above.get(attr.GEN_AI_PROMPT_NAME, name))
    context = {key: value for key, value in above.items() if not (other_prompt and key in _PROMPT)}
    for key, sources in (*_IDS.items(), *((key, (key,)) for key in _PROMPT)):
        if value := next(filter(None, map(node.text, sources)), ""):
            context[key] = value
    return context
