"""Checks a model's tool calls against the definitions on its span."""

from spansieve.checks.call import Call
from spansieve.checks.toolset import Toolsets
from spansieve.checks.verdict import Verdict
from spansieve_model.kind import Role
from spansieve_semconv import attributes as attr


class ToolArguments:
    def __init__(self) -> None:
        self._toolsets = Toolsets()

    def __call__(self, call: Call) -> Verdict | None:
        if call.kind == "agent" and attr.GEN_AI_TOOL_DEFINITIONS in call.attributes:
            call.facts.role = Role.OFFERS_TOOLS
        if call.kind != "model" or not call.tool_calls:
            return None
        toolset = self._toolsets.of(call.attributes.get(attr.GEN_AI_TOOL_DEFINITIONS))
        return toolset.judge(call.tool_calls, call.facts, all_listed=not call.lost_attributes)
