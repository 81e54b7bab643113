"""Read the example conversations, and build the spans that an agent would send. `bench/scores.py` uses this too."""

import json
import re
from pathlib import Path

from support.otlp import agent, chat
from support.runs import tool

FOLDER = Path(__file__).parents[1] / "checks" / "conversations"


def written():
    """Yield (title, expected flag, messages in OpenAI's format) for every conversation in the folder."""
    for path in sorted(FOLDER.glob("*.txt")):
        for block in path.read_text(encoding="utf-8").split("\n== ")[1:]:
            title, *lines = block.strip().split("\n")
            yield f"{path.stem} {title}", title.partition(":")[0], messages(*lines)


def messages(*lines):
    made = []
    for number, line in enumerate(lines):
        if use := re.fullmatch(r"call (\S+) (.*?) -> (.*)", line):
            call = {"id": f"c{number}", "function": {"name": use[1], "arguments": use[2]}}
            made.append({"role": "assistant", "tool_calls": [call]})
            made.append({"role": "tool", "tool_call_id": call["id"], "content": use[3]})
        else:
            role, _, text = line.partition(":")
            made.append({"role": role, "content": text.strip().replace("\\n", "\n")})
    return made


def _standard(message):
    if message["role"] == "tool":
        result = {"type": "tool_call_response", "id": message["tool_call_id"], "response": message["content"]}
        return {"role": "tool", "parts": [result]}
    parts = [{"type": "text", "content": message["content"]}] if message.get("content") else []
    parts += [{"type": "tool_call", "id": call["id"], **call["function"]} for call in message.get("tool_calls") or []]
    return {"role": message["role"], "parts": parts}


def replay(said, tools=(), start=0):
    """A span for each model call and tool run from `start` on, then the root."""
    root, spans, asked = agent(), [], {}
    history = [json.dumps(_standard(each)) for each in said]
    offered = {"gen_ai.tool.definitions": json.dumps([each["function"] for each in tools])} if tools else {}
    for at, message in enumerate(said):
        asked |= {call["id"]: call["function"] for call in message.get("tool_calls") or []}
        if at < start:
            continue
        if message["role"] == "assistant":
            sent = {
                "gen_ai.input.messages": f"[{','.join(history[:at])}]",
                "gen_ai.output.messages": f"[{history[at]}]",
            }
            spans.append(chat(parent=root, more=sent | offered))
        elif message["role"] == "tool":
            call = asked[message["tool_call_id"]]
            spans.append(tool(call["name"], call["arguments"], message["content"], root))
    return [*spans, root]
