"""Conversations, generated or read from a folder, and the spans that an instrumented agent would send for them."""

import json
import random

from faker import Faker

from support import otlp

SPANS_PER_REQUEST = 32
_ITEMS = ["desk lamp", "rain jacket", "espresso grinder", "office chair", "hiking boots", "wool blanket", "road bike"]
_TOOLS = ["find_customer", "get_order", "list_products", "issue_refund", "change_address", "track_parcel", "hand_over"]
_ASKING = [
    "Hello, this is {name}. The {item} from order {order} came on {day} and it is damaged.",
    "Can you tell me where the {item} is? I paid ${price} for it and was promised {day}.",
    "Please send the replacement to {street} in {city}, and write to {email} when it ships.",
    "I would rather have the ${price} back. You can call me on {phone} after {hour} pm.",
    "안녕하세요, {korean}입니다. 주문 {order} 배송이 {hour}일째 늦어지고 있어서 문의드립니다.",
]
_ANSWERING = [
    "Thank you, {name}. I found order {order}, placed on {day}, with one {item} at ${price}.",
    "The {item} left our warehouse in {city} on {day} and should arrive within {hour} working days.",
    "I can refund ${price} to the original payment method, or send another {item} at no charge.",
    "Before I change order {order}, please confirm that you want the {item} delivered by {day}.",
    "A return label for the {item} is ready. It can be used at any drop-off point until {day}.",
]


def read(folder):
    """Every line of `agent-runs-*.jsonl` under the folder that has OpenAI's `messages`, and perhaps `tools`."""
    runs = []
    for path in sorted(folder.rglob("agent-runs-*.jsonl")):
        with path.open(encoding="utf-8-sig") as lines:
            runs += [run for line in lines if line.strip() and "messages" in (run := json.loads(line))]
    random.Random(0).shuffle(runs)
    return runs


def generate(count):
    fake = Faker(["en_US", "ko_KR"])
    fake.seed_instance(0)
    english, rng = fake["en_US"], random.Random(0)
    policy = "\n".join(f"- {english.paragraph(3)}" for _ in range(50))
    tools = [{"function": _tool(name, english)} for name in _TOOLS]
    return [{"messages": _conversation(policy, english, fake["ko_KR"], rng), "tools": tools} for _ in range(count)]


def _tool(name, fake):
    properties = {word: {"type": "string", "description": fake.paragraph(3)} for word in fake.words(5, unique=True)}
    return {"name": name, "description": fake.paragraph(6), "parameters": {"type": "object", "properties": properties}}


def _conversation(policy, fake, korean, rng):
    customer = {"name": fake.name(), "email": fake.email(), "phone": fake.basic_phone_number()}
    customer["street"] = fake.street_address()

    def order():
        return {
            "order": f"ORD-{rng.randrange(10**6):06}",
            "item": rng.choice(_ITEMS),
            "price": rng.randrange(500, 90_000) / 100,
            "day": f"2026-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}",
            "city": rng.choice(["Denver", "Leeds", "Busan", "Toronto", "Lyon"]),
        }

    def say(templates, count):
        facts = customer | order() | {"hour": rng.randint(2, 9), "korean": korean.name()}
        return " ".join([*(each.format(**facts) for each in rng.sample(templates, count)), fake.sentence(12)])

    messages = [{"role": "system", "content": policy}]
    for turn in range(rng.randint(4, 9)):
        call = {"name": rng.choice(_TOOLS), "arguments": json.dumps({"order": order()["order"]})}
        result = {"orders": [order() for _ in range(rng.randint(2, 8))]} | ({} if turn else {"customer": customer})
        call_id = f"call_{rng.randrange(16**12):012x}"
        messages += [
            {"role": "user", "content": say(_ASKING, 1)},
            {"role": "assistant", "tool_calls": [{"id": call_id, "function": call}]},
            {"role": "tool", "tool_call_id": call_id, "content": json.dumps(result)},
            {"role": "assistant", "content": say(_ANSWERING, 3)},
        ]
    return messages


def agent_traffic(runs):
    """One request for each run. Every model call holds the whole history and the tool definitions."""
    return [otlp.traces(*_trace(run)) for run in runs]


def fresh_traffic(runs, times=1):
    """Each distinct message once, seven to a span. With `times`, that many are joined into one message."""
    texts = list(dict.fromkeys(each["content"] for run in runs for each in run["messages"] if each.get("content")))
    if times > 1:  # JSON is joined only with JSON, so that it stays valid
        records, prose = ([text for text in texts if text.startswith(("{", "[")) == is_so] for is_so in (True, False))
        texts = [*(f"[{','.join(each)}]" for each in _groups(records, times)), *map("\n".join, _groups(prose, times))]
        random.Random(0).shuffle(texts)
    spans = [
        _chat([otlp.message("user", text) for text in group[:-1]], otlp.message("assistant", group[-1]))
        for group in _groups(texts, 7)
    ]
    return [otlp.traces(*group) for group in _groups(spans, SPANS_PER_REQUEST)]


def conversations(runs, count, more_calls):
    """A first call of each conversation, with a history of 120 KB, and then further calls in turn."""
    rng, said = random.Random(count), [each for run in runs for each in run["messages"]]
    said = [each for each in said if each["role"] in ("user", "assistant") and each.get("content")]

    def message():
        picked = rng.choice(said)
        return otlp.message(picked["role"], f"{picked['content']} ({rng.randrange(10**4)})")  # so that none repeats

    histories, calls = [[] for _ in range(count)], []
    for history in histories:
        while sum(len(each["parts"][0]["content"]) for each in history) < 120_000:
            history += [message() for _ in range(10)]
    for number in range(count + more_calls):
        (history := histories[number % count]).append(message())
        calls.append(otlp.traces(_chat(history, otlp.message("assistant", "Noted."))))
    return calls


def _groups(items, size):
    return [items[at : at + size] for at in range(0, len(items), size)]


def _chat(history, answer, root=None, more=None):
    content = {"gen_ai.input.messages": json.dumps(history), "gen_ai.output.messages": json.dumps([answer])}
    return otlp.chat(parent=root, more=content | (more or {}))


def _trace(run):
    root, spans, history, calls = otlp.agent(), [], [], {}
    tools = json.dumps([{"type": "function", **tool["function"]} for tool in run.get("tools") or []])
    for message in run["messages"]:
        calls |= {call["id"]: call["function"] for call in message.get("tool_calls") or []}
        if message["role"] == "assistant":
            spans.append(_chat(history, _standard(message), root, {"gen_ai.tool.definitions": tools}))
        elif message["role"] == "tool":
            call = calls[message["tool_call_id"]]
            attributes = {
                "gen_ai.operation.name": "execute_tool",
                "gen_ai.tool.name": call["name"],
                "gen_ai.tool.call.arguments": call["arguments"],
                "gen_ai.tool.call.result": message["content"],
            }
            spans.append(otlp.span(f"execute_tool {call['name']}", attributes, root))
        history.append(_standard(message))
    return [*spans, root]


def _standard(message):
    if message["role"] == "tool":
        parts = [{"type": "tool_call_response", "id": message["tool_call_id"], "response": message["content"]}]
    else:
        parts = [{"type": "text", "content": message["content"]}] if message.get("content") else []
    for call in message.get("tool_calls") or []:
        name, arguments = call["function"]["name"], json.loads(call["function"]["arguments"])
        parts.append({"type": "tool_call", "id": call["id"], "name": name, "arguments": arguments})
    return {"role": message["role"], "parts": parts}
