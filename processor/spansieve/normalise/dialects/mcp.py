"""Tool runs as MCP clients, servers and gateways record them."""

from spansieve.normalise import payloads
from spansieve.normalise.mapping import AttributeMapping, Dialect, Flat, Holds, Use
from spansieve_model import Record
from spansieve_model.json_values import first
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import Operation

_CALL = "tools/call"


def _tool(record: Record) -> object:
    named = first(record.attributes, attr.GEN_AI_TOOL_NAME, "mcp.tool.name")
    return named or payloads.span_name(record).partition(f"{_CALL} ")[2] or None


DIALECT = Dialect(
    signature_keys=frozenset({attr.MCP_METHOD_NAME}),
    confirms=lambda record: record.attributes[attr.MCP_METHOD_NAME] == _CALL and _tool(record) is not None,
    implies=Operation.EXECUTE_TOOL,
    mappings=(
        AttributeMapping(attr.GEN_AI_TOOL_NAME, _tool),
        AttributeMapping(attr.GEN_AI_TOOL_CALL_ARGUMENTS, Flat("mcp.request.argument").fields),
    ),
    failed=lambda record: record.attributes.get("mcp.tool.result.is_error") is True,
    content={Holds.ARGUMENTS: "mcp.request.argument.*"},
    metadata="mcp.(method.name|tool.name|protocol.version|session.id) jsonrpc.request.id fastmcp.server.name",
    identifiers="mcp.(method|tool).name",
    names={Use.FRAMEWORK_PREFIX: attr.MCP_METHOD_NAME},
)
