"""Build agent runs, and normalise, price, check and assemble them. Masking is left out, which keeps this fast."""

import json

import msgspec

from spansieve.assemble import Assembler
from spansieve.assemble import state as memory
from spansieve.assemble.assembler import Held
from spansieve.checks.scorer import Scorer
from spansieve.config.counters import Counters
from spansieve.config.keys import Key
from spansieve.config.settings import Settings
from spansieve.normalise.normaliser import Normaliser
from spansieve.normalise.price.pricer import Pricer
from spansieve_model import Facts, Kind, Record
from spansieve_model.signals import TRACES
from spansieve_model.values import add_pairs
from support.otlp import KEY, attributes, by_id, chat, message, span, traces

SUPPLY = {"type": "object", "properties": {"supply": {"type": "integer"}}, "required": ["supply"]}


def text(value):
    return value if isinstance(value, str) else json.dumps(value)


def asks(*calls, parent=None, schemas=None, more=None):
    """A model call that asks for tools. Each call is (name, arguments) or (name, arguments, id)."""
    parts = [{"type": "tool_call", **dict(zip(("name", "arguments", "id"), call, strict=False))} for call in calls]
    made = {
        "gen_ai.output.messages": json.dumps([{"role": "assistant", "parts": parts}]),
        "gen_ai.response.finish_reasons": ["tool_call"],
    }
    if schemas:
        definitions = [{"type": "function", "name": name, "parameters": schema} for name, schema in schemas.items()]
        made["gen_ai.tool.definitions"] = json.dumps(definitions)
    return chat(parent=parent, more=made | (more or {}))


def tool(name="lookup", arguments=None, result="done", parent=None, more=None):
    made = {"gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": name}
    content = {"gen_ai.tool.call.arguments": arguments, "gen_ai.tool.call.result": result}
    made |= {key: text(value) for key, value in content.items() if value is not None}
    return span(f"execute_tool {name}", made | (more or {}), parent)


def answers(answer, evidence, question="What did you find?", parent=None):
    """A model call that answers from a tool's result."""
    result = {"role": "tool", "parts": [{"type": "tool_call_response", "id": "c1", "response": evidence}]}
    history = json.dumps([message("user", question), result])
    return chat(answer=answer, parent=parent, more={"gen_ai.input.messages": history})


def sub_agent(name, parent, more=None):
    made = {"gen_ai.operation.name": "invoke_agent", "gen_ai.agent.name": name}
    return span(f"invoke_agent {name}", made | (more or {}), parent)


def evaluation(name, value=None, label=None, parent=None):
    """A score that an app sends."""
    made = span("evaluation", parent=parent)
    fields = {"name": name, "score.value": value, "score.label": label}
    event = made.events.add(name="gen_ai.evaluation.result", time_unix_nano=made.start_time_unix_nano)
    add_pairs(event.attributes, {f"gen_ai.evaluation.{key}": each for key, each in fields.items() if each is not None})
    return made


def during(outer, inner):
    """Time `inner` to lie just within `outer`."""
    inner.start_time_unix_nano = outer.start_time_unix_nano + 10
    inner.end_time_unix_nano = outer.end_time_unix_nano - 10
    return inner


def flags(span):
    return {key.removeprefix("spansieve.flag.") for key in attributes(span) if key.startswith("spansieve.flag.")}


def reasons(span):
    return " ".join(attributes(event).get("gen_ai.evaluation.explanation", "") for event in span.events)


class Stages:
    """Keeps assembly's state, so that a test can flush one trace in several parts."""

    def __init__(self, **settings):
        settings = Settings(**settings)
        self.counters = Counters()
        self.state = None
        self._stages = (
            Normaliser(settings.normalise),
            Pricer(settings.prices),
            Scorer(settings.scores, settings.rules, Key(KEY), self.counters),
        )
        self._assembler = Assembler(settings, self.counters, Key(KEY))

    def score(self, message):
        record = Record(message)
        for stage in self._stages:
            stage(record)
        return record

    def release(self, *items):
        """Items are spans or requests. Returns a function from a span that went in to the span that came out."""
        self.request = TRACES.request()
        for item in items:
            self.request.MergeFrom(item if isinstance(item, TRACES.request) else traces(item))
        records = [self.score(each) for each in TRACES.items(self.request)]
        facts = {each.message.span_id: each.facts for each in records if each.kind is not Kind.NOT_LLM}
        earlier = memory.load([(b"", self.state)] if self.state else [])
        self.state = self._assembler.assemble(Held(self.request, json_round_trip(facts), earlier)).state
        self.spans = by_id(self.request)
        return lambda sent: self.spans[sent.span_id]

    def errors(self):
        return {label.partition(": ")[0]: amount for (_, label), amount in self.counters.drain().items()}


def json_round_trip(facts):
    return {span_id: msgspec.json.decode(msgspec.json.encode(each), type=Facts) for span_id, each in facts.items()}


def scored(span, **settings):
    stages = Stages(**settings)
    stages.score(span)
    assert stages.errors() == {}
    return span


def assembled(*items, **settings):
    stages = Stages(**settings)
    out = stages.release(*items)
    assert stages.errors() == {}
    return out
