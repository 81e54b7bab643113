"""Applies each span's `Role`, which its dialect set to say how the span relates to the spans around it."""

from spansieve.assemble import merge
from spansieve.assemble.tree import Node
from spansieve.checks.toolset import Toolsets
from spansieve.checks.verdict import record_verdict
from spansieve.normalise.dialects import names
from spansieve.normalise.mapping import Use
from spansieve_model import Kind
from spansieve_model.attributes import MAX_NAME_CHARS
from spansieve_model.kind import Role
from spansieve_model.messages import Conversation
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import Operation

_UNNAMED_GRAPHS = names(Use.UNNAMED_GRAPH)


def apply(nodes: list[Node]) -> None:
    """Call this before the nodes are linked, because it changes their kinds."""
    special = [node for node in nodes if node.facts.role in (Role.GRAPH_NODE, Role.OUTCOME)]
    by_id = {node.id: node for node in nodes} if special else {}
    for node in sorted(special, key=lambda node: node.order):
        if (parent := by_id.get(node.parent_id)) is None:
            continue
        if node.facts.role is Role.OUTCOME and parent.kind is Kind.TOOL:
            merge.failure(parent, node)
        elif node.facts.role is Role.GRAPH_NODE and parent.kind is Kind.OTHER_LLM:
            _make_agent(parent, by_id.get(parent.parent_id))


def check_arguments(nodes: list[Node], toolsets: Toolsets) -> None:
    """Checks tool arguments against definitions that only the agent's span has. The arguments are masked by now."""
    for node in nodes:
        agent = node.agent
        if agent is None or agent.facts.role is not Role.OFFERS_TOOLS or not node.facts.asked:
            continue
        if attr.GEN_AI_TOOL_DEFINITIONS not in node and (calls := Conversation(node).tool_calls):
            toolset = toolsets.of(agent.get(attr.GEN_AI_TOOL_DEFINITIONS))
            # Middleware may add tools, so a name that is not listed is not an error.
            if len(calls) == len(node.facts.asked) and (
                verdict := toolset.judge(calls, node.facts, all_listed=False, masked=True)
            ):
                record_verdict(node, verdict)


def _make_agent(graph: Node, above: Node | None) -> None:
    """Makes the graph an agent. An unnamed graph takes the name of the node or tool that runs it."""
    named = graph
    if graph.span.name in _UNNAMED_GRAPHS and above and above.kind is not Kind.NOT_LLM:
        if above.kind is Kind.AGENT:
            return
        named = above
    graph.kind = Kind.AGENT
    graph.replace(attr.GEN_AI_OPERATION_NAME, Operation.INVOKE_AGENT.value)
    graph.put(attr.GEN_AI_AGENT_NAME, named.span.name[:MAX_NAME_CHARS])
    graph.put(attr.SPANSIEVE_CHECKED, True)  # stops a second sidecar from translating its masked text
