"""The chart's gateway configuration in a real Collector, in front of real replicas."""

import random
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from spansieve.normalise.dialects import DIALECTS
from spansieve_model import Record
from spansieve_model.signals import LOGS, METRICS, TRACES
from support import captures, otlp
from support.components import BEHIND_GATEWAY, QUESTION, Gateway, agent_run, assert_masked, post, sdk
from support.servers import eventually, free_address
from support.sidecar import Backend, serving, signal_of

AGENTS = ["claude-code", "codex", "gemini-cli"]
# Nothing leaves before SIGTERM, so the results do not depend on how busy the machine is.
PATIENT = BEHIND_GATEWAY | {"spool": {"grace_seconds": 900, "hold_seconds": 900}, "limits": {"drain_seconds": 80}}
KEY = {"SPANSIEVE_KEY": secrets.token_hex(32)}


def runs_with_a_password(count):
    """Only a run's first call shows that its word is a password. Returns the words, and batches of all the runs."""
    chance, words, firsts, seconds, roots, logs = random.Random(0), [], [], [], [], LOGS.request()
    for _ in range(count):
        word, root = "tulip" + "".join(chance.choices("bcdfg", k=6)), otlp.agent()
        words.append(word)
        firsts.append(otlp.chat(f'{{"password": "{word}"}}', parent=root))
        seconds.append(otlp.chat(f"I tried {word} twice", parent=root))
        logs.MergeFrom(otlp.logs(f"rejected {word} again", trace_id=root.trace_id))
        roots.append(root)
    batches = [otlp.traces(*firsts[::2]), otlp.traces(*firsts[1::2]), otlp.traces(*seconds), logs, otlp.traces(*roots)]
    return words, batches


def records(signal, *backends):
    """Each span or log record that arrived, with its resource and scope."""
    return [
        tuple(each.SerializeToString() for each in (resource.resource, scope.scope, item))
        for backend in backends
        for request in backend.requests(signal)
        for resource in getattr(request, signal.resources_field)
        for scope in getattr(resource, signal.scopes_field)
        for item in getattr(scope, signal.items_field)
    ]


def spans(*backends):
    return [span for backend in backends for request in backend.requests() for span in Record.spans_of(request)]


def test_two_replicas_deliver_what_one_does_though_one_is_killed_midway(tmp_path):
    words, runs = runs_with_a_password(40)
    streams = [runs, *map(captures.program, captures.PROGRAMS)]
    gateway, addresses = Gateway(), [free_address(), free_address()]

    def is_taken(request):
        status = post(gateway.http, request)
        assert status in (200, 503)
        return status == 200

    def send(requests):
        for request in requests:
            eventually(lambda: is_taken(request))  # noqa: B023

    with ExitStack() as stack:
        alone, *backends = (stack.enter_context(Backend()) for _ in range(3))
        with serving("--export", alone.url, config=PATIENT, env=KEY) as only, gateway.running(only.grpc_address):
            send(request for stream in streams for request in stream)
            assert only.terminate() == 0

        def start(number):
            (folder := tmp_path / str(number)).mkdir(exist_ok=True)
            flags = ("--export", backends[number].url, "--grpc", addresses[number])
            return stack.enter_context(serving(*flags, config=PATIENT, env=KEY, folder=folder))

        survivor, victim = start(0), start(1)
        stack.enter_context(gateway.running(*addresses))
        senders = stack.enter_context(ThreadPoolExecutor(len(streams)))
        list(senders.map(send, [stream[: len(stream) // 2] for stream in streams]))
        assert victim.metrics()("spansieve_held_spans")

        rest = senders.map(send, [stream[len(stream) // 2 :] for stream in streams[1:]])
        victim.kill()
        # Part of this is for the dead replica. It is neither acknowledged nor given to the other.
        assert not is_taken(runs[2])
        victim = start(1)
        send(runs[2:])
        list(rest)
        # A sender cannot tell whether a request that got no answer was stored, so any request may come twice.
        list(senders.map(send, [stream[::2] for stream in streams]))
        assert [survivor.terminate(), victim.terminate()] == [0, 0]

    assert all(backend.spans() for backend in backends)
    assert sorted(records(TRACES, *backends)) == sorted(records(TRACES, alone))
    assert set(records(LOGS, *backends)) == set(records(LOGS, alone))  # a log that is sent again arrives again
    tokens = sum(captures.truth(name)["input_tokens"] for name in captures.PROGRAMS) + 2000 * len(words)
    assert sum(span.tokens[0] for span in spans(*backends)) == tokens
    assert sum(span.number("spansieve.trace.input_tokens") or 0 for span in spans(*backends)) == tokens
    assert not [word for word in [*words, "spansieve_route"] for backend in backends if backend.saw(word)]
    assert all(backend.saw("I tried <") and backend.saw("rejected <") for backend in backends)


@pytest.fixture
def replicas():
    """A gateway and two replicas that hold nothing back. Gives the gateway, its token and each replica's backend."""
    gateway, token = Gateway(), secrets.token_hex(16)
    config = BEHIND_GATEWAY | {"access": {"token": token}, "spool": {"grace_seconds": 0, "hold_seconds": 0.1}}
    with ExitStack() as stack:
        backends = [stack.enter_context(Backend()) for _ in range(2)]
        sidecars = [stack.enter_context(serving("--export", each.url, config=config)) for each in backends]
        stack.enter_context(gateway.running(*(each.grpc_address for each in sidecars)))
        yield gateway, {"Authorization": f"Bearer {token}"}, backends


def test_the_replicas_check_the_senders_own_token(replicas):
    gateway, token, backends = replicas
    metrics = captures.program("claude-code", "metrics")[0]

    for request in (otlp.traces(otlp.chat("Stranger")), otlp.logs("Stranger"), metrics):
        assert post(gateway.http, request) == 401
        assert post(gateway.http, request, {"Authorization": "Bearer " + "x" * 32}) == 401
    for request in (otlp.logs(QUESTION), metrics):
        assert post(gateway.http, request, token) == 200
    with sdk("shop", grpc=gateway.grpc, headers={"authorization": token["Authorization"]}) as tracer:
        agent_run(tracer)

    for signal in (TRACES, LOGS, METRICS):
        eventually(lambda: any(each.requests(signal) for each in backends))  # noqa: B023
    assert_masked([each.requests(LOGS) for each in backends])
    assert not any(each.saw("Stranger") for each in backends)


def test_each_agents_session_stays_on_one_replica_and_its_users_are_spread(replicas):
    gateway, token, backends = replicas
    assert len(AGENTS) == sum(bool(each.logged_calls) for each in DIALECTS), "route the new agent in gateway.yaml"

    def as_user(request, name, user):
        """A few records of each scope. The service is renamed, as OTEL_SERVICE_NAME would do."""
        signal = signal_of(request)
        for resource in getattr(request, signal.resources_field):
            for pair in resource.resource.attributes:
                if pair.key == "service.name":
                    pair.value.string_value = "renamed"
            if name == "codex":  # It names nothing that tells its users apart, so they have to.
                resource.resource.attributes.add(key="service.instance.id").value.string_value = user
            resource.resource.attributes.add(key="team.id").value.string_value = f"{name} {user}"
            for scope in getattr(resource, signal.scopes_field):
                del (items := getattr(scope, signal.items_field))[2:]
                for pair in (pair for each in (resource.resource, *items) for pair in each.attributes):
                    if pair.key == "session.id":
                        pair.value.string_value = user
                for item in (each for each in items if each.trace_id):
                    item.trace_id = secrets.token_bytes(16)
        return request

    users = [str(number) for number in range(24)]
    for name in AGENTS:
        for signal in (TRACES, LOGS):
            whole = signal.request()
            for request in captures.program(name, signal.name)[:2]:
                for user in users:
                    whole.MergeFrom(as_user(signal.parse(request.SerializeToString()), name, user))
            assert post(gateway.http, whole, token) == 200

    def teams(backend, signal):
        groups = (group for request in backend.requests(signal) for group in getattr(request, signal.resources_field))
        return {otlp.attributes(group.resource)["team.id"] for group in groups}

    for signal in (TRACES, LOGS):
        eventually(lambda: len(teams(backends[0], signal) | teams(backends[1], signal)) == 3 * len(users))  # noqa: B023
    first, second = (teams(each, TRACES) | teams(each, LOGS) for each in backends)
    assert not first & second
    assert {each.split()[0] for each in first} == {each.split()[0] for each in second} == set(AGENTS)
