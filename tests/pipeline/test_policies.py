import json

import pytest

from spansieve.config.counters import Count
from spansieve.config.errors import UsageError
from spansieve.config.keys import Key
from spansieve.config.load import load_settings
from spansieve.pipeline.pipeline import Pipeline
from spansieve_model.signals import TRACES
from support import otlp
from support.masking import EMAIL
from support.runs import tool
from support.sidecar import sieve

QUESTION = f"Send my teapot to {EMAIL}"
STRICT = {"name": "strict", "match": {"service.name": "billing*"}, "content": "hash"}


def calls(services, more=None, **settings):
    """One call with the same text for each service, all in one trace and one request."""
    root = otlp.agent()
    spans = [otlp.chat(QUESTION, parent=root, more=more) for _ in services]
    request = otlp.traces(root)
    for span, service in zip(spans, services, strict=True):
        request.MergeFrom(otlp.traces(span, service=service))
    sent = otlp.by_id(*sieve(request, **settings))
    return [otlp.attributes(sent[span.span_id]) for span in spans]


def test_each_service_gets_its_own_policy_within_one_request():
    shop, billing = calls(["shop", "billing-eu"], policies=[STRICT])

    assert [each["spansieve.policy.name"] for each in (shop, billing)] == ["default", "strict"]
    assert "teapot" in str(shop) and EMAIL not in str(shop)
    assert "teapot" not in str(billing)


def test_what_one_policy_left_readable_is_not_served_to_another_from_a_cache():
    lax = {"name": "lax", "match": {"service.name": "lab"}, "detect": {"allow": [EMAIL]}}
    lab, shop = otlp.chat(QUESTION), otlp.chat(QUESTION)

    sent = otlp.by_id(*sieve(otlp.traces(lab, service="lab"), otlp.traces(shop, service="shop"), policies=[lax]))

    assert EMAIL in str(sent[lab.span_id])
    assert EMAIL not in str(sent[shop.span_id])


def test_the_first_match_wins_and_a_sender_cannot_name_a_policy():
    every = {"name": "every", "match": {"service.name": "*"}}

    [billing] = calls(["billing"], {"spansieve.policy.name": "every"}, policies=[STRICT, every])

    assert billing["spansieve.policy.name"] == "strict"


def test_without_policies_no_span_names_one():
    assert "spansieve.policy.name" not in calls(["shop"])[0]


def test_a_policys_trace_rules_and_dropped_keys_hold_for_its_own_runs_only():
    rule = {"name": "no_tools", "scope": "trace", "require": "trace.tool_calls == 0"}
    policy = STRICT | {"rules": [rule], "mask": {"drop_keys": ["spansieve.trace.steps"]}}
    roots = {service: otlp.span("GET /") for service in ("billing", "shop")}
    requests = [otlp.traces(root, tool("find", {}, "ok", root), service=name) for name, root in roots.items()]

    sent = otlp.by_id(*sieve(*requests, policies=[policy]))

    billing, shop = (otlp.attributes(sent[root.span_id]) for root in roots.values())
    assert billing["spansieve.flag.rule.no_tools"] and "spansieve.trace.steps" not in billing
    assert "spansieve.flag.rule.no_tools" not in shop and "spansieve.trace.steps" in shop


def settings_of(tmp_path, **values):
    (tmp_path / "config.yaml").write_text(json.dumps(values))
    return load_settings(tmp_path / "config.yaml")


def test_a_policy_keeps_what_it_does_not_set(tmp_path):
    detect = {"deny": {"PROJECT": ["Bluebird"]}, "allow": ["a"]}
    own = {"detect": {"deny": {"CODE": ["Wren"]}, "allow": ["b"]}, "content": {"system": "mask"}}

    [policy] = settings_of(tmp_path, content="drop", names="off", detect=detect, policies=[STRICT | own]).policies

    assert (policy.detect.deny.keys(), policy.detect.allow) == ({"PROJECT", "CODE"}, ("b",))
    assert (policy.content.default, policy.content.system, policy.names) == ("drop", "mask", "off")


def test_a_mode_in_one_word_leaves_no_exception_of_the_top_level(tmp_path):
    [policy] = settings_of(tmp_path, content={"input": "mask", "masked_share": 0.5}, policies=[STRICT]).policies

    assert (policy.content.input, policy.content.masked_share) == (None, 0)


@pytest.mark.parametrize(
    ("match", "resource", "fits"),
    [
        ({"tenant.id": 7, "eu": True}, {"tenant.id": 7, "eu": True}, True),
        ({"tenant.id": 7, "eu": True}, {"tenant.id": "7"}, False),
        ({"tenant.id": "*"}, {}, False),
        ({"name": "a[1]?*"}, {"name": "a[1]?b"}, True),
        ({"name": "a?"}, {"name": "ab"}, False),
    ],
)
def test_matching(tmp_path, match, resource, fits):
    assert settings_of(tmp_path, policies=[STRICT | {"match": match}]).policies[0].matches(resource) is fits


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"match": "billing"}, "policies.1.match: give resource attributes"),
        ({"match": {}}, "policies.1.match: give resource attributes"),
        ({"match": {"service.name": {"regex": "b.*"}}}, "policies.1.match: give resource attributes"),
        ({"name": "strict"}, "its own name"),
        ({"name": "default"}, "its own name"),
        ({"contnet": "hash"}, "did you mean `content`"),
        ({"workers": 2}, "policies.1.workers: unknown key"),
    ],
)
def test_a_wrong_policy_is_refused_with_its_place(tmp_path, change, message):
    with pytest.raises(UsageError, match=message):
        settings_of(tmp_path, policies=[STRICT, STRICT | {"name": "other"} | change])


def test_idle_policies_take_no_room_in_the_cache():
    idle = [{"name": f"team{number}", "match": {"service.name": f"team{number}"}} for number in range(30)]
    pipeline = Pipeline(load_settings(names="off", mask={"cache_mb": 1}, policies=idle), Key(otlp.KEY))
    history = json.dumps([otlp.message("user", f"Message {number}. " + "Some words. " * 30) for number in range(200)])

    def misses():
        call = otlp.chat(more={"gen_ai.input.messages": history})
        return pipeline.run(TRACES, otlp.traces(call)).counts[Count.CACHE, "miss"]

    assert misses() > 200
    assert misses() < 10
