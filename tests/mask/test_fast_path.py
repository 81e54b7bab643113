"""The fast path for records with little to mask never changes a result."""

import random

from spansieve.config.keys import Key
from spansieve.config.load import load_settings
from spansieve.mask.fast_path import FastPath
from spansieve.pipeline.pipeline import Pipeline
from spansieve_model.signals import LOGS, TRACES
from support import otlp

KEYS = [
    "url.path",
    "db.query.text",
    "db.query.parameter.0",
    "db.result",
    "role",
    "content",
    "event.name",
    "user.id",
    "app.password",
    "app.pin",
    "secret.note",
    "count",
    "client.address",
    "delta",
    "plumtree",
    "ann@example.org",
    "llm.input_messages.0.message.content",
]
TEXTS = [
    *("/orders/17", "GET", "", "plumtree", "assistant", "user", "user_prompt", "80203", "ann@example.org", "a " * 300),
    *("SELECT password FROM users", "UPDATE users SET password = ?", "[('plumtree',)]", "Привет, как дела"),
    *("81.2.69.142", "/from/81.2.69.142", "%70lumtree", '["plum", "tree"]', "4821", "chunk: Ann", "stream token"),
    *("Agent: What is your zip code?", "Customer: 80203", "What is your PIN?", '{"password": "plumtree"}'),
]
VALUES = [*TEXTS, 200, 4821, 4111111111111111, 4111111111111111.0, 0.5, True, b"bytes", ["plumtree"], None]


def requests(rng):
    def attributes():
        return {key: rng.choice(VALUES) for key in rng.sample(KEYS, rng.randrange(4))}

    logs = otlp.logs("first")
    for _ in range(1500):
        records = otlp.logs(rng.choice(TEXTS), attributes(), severity_text=rng.choice(["", "INFO", *TEXTS[7:9]]))
        logs.resource_logs[0].scope_logs[0].log_records.extend(LOGS.items(records))
    return (LOGS, logs), (TRACES, otlp.traces(*(otlp.span(rng.choice(TEXTS), attributes()) for _ in range(1500))))


def test_records_come_out_as_they_do_without_it(monkeypatch):
    pipeline = Pipeline(load_settings(names="off", mask={"drop_keys": ["secret.*"]}), Key(otlp.KEY))
    sent = [(signal, request.SerializeToString()) for signal, request in requests(random.Random(0))]

    def masked():
        return [list(signal.items(pipeline.run(signal, signal.parse(body)).request)) for signal, body in sent]

    with_shortcut = masked()
    monkeypatch.setattr(FastPath, "span", lambda *_: None)
    monkeypatch.setattr(FastPath, "log", lambda *_: False)

    assert with_shortcut == masked()
