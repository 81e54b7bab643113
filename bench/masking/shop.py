"""The web spans and logs of a made-up shop on Kubernetes, in the batches that an SDK sends."""

import random
import uuid

from faker import Faker

from spansieve_model.signals import LOGS, TRACES
from spansieve_model.values import add_pairs
from support import otlp

SDK_BATCH = 512
_RESOURCE = {
    "service.name": "checkout",
    "service.namespace": "shop",
    "service.version": "2.14.1",
    "service.instance.id": "6f1c2a9e-3b7d-4e58-9a41-c0d25e7b8f13",
    "deployment.environment.name": "production",
    "telemetry.sdk.name": "opentelemetry",
    "telemetry.sdk.language": "python",
    "telemetry.sdk.version": "1.38.0",
    "process.runtime.name": "cpython",
    "process.runtime.version": "3.12.7",
    "process.command_line": "/usr/local/bin/gunicorn checkout.wsgi --bind 0.0.0.0:8000 --workers 4",
    "host.arch": "amd64",
    "cloud.provider": "aws",
    "cloud.region": "eu-west-1",
    "container.image.name": "registry.example.com/shop/checkout",
    "k8s.cluster.name": "production-eu",
    "k8s.namespace.name": "shop",
    "k8s.deployment.name": "checkout",
    "k8s.pod.name": "checkout-7d9f6c5b84-x2kqp",
    "k8s.node.name": "pool-general-4f7a",
}
_ROUTES = ["/orders/{order}", "/orders/{order}/items", "/carts/{token}", "/products/{item}", "/search"]
_CALLS = [
    ("SELECT orders", {"db.system.name": "postgresql", "db.query.text": "SELECT id, total FROM orders WHERE id = $1"}),
    ("UPDATE stock", {"db.system.name": "postgresql", "db.query.text": "UPDATE stock SET n = n - 1 WHERE id = {item}"}),
    ("GET", {"db.system.name": "redis", "db.query.text": "GET cart:{token}", "server.address": "cache.shop.svc"}),
    ("GET", {"http.request.method": "GET", "url.full": "http://prices.shop.svc/v1/items/{item}?currency=EUR"}),
]
_LINES = {  # each line, with its relative frequency
    '{ip} - "GET /orders/{order} HTTP/1.1" 200 {ms}': 8,
    "Order {order} reserved item {item} in {ms} ms": 5,
    "Cache miss for cart:{token}": 3,
    '{{"event": "payment_captured", "order": {order}, "request_id": "{token}", "duration_ms": {ms}}}': 2,
    "Sent the receipt for order {order} to {name} <{email}>": 1,
    "Retrying the price of item {item} after a timeout of {ms} ms": 1,
}


def _visits(rng):
    """Yields the values of one page view at a time, drawn from 2,000 customers."""
    fake = Faker()
    fake.seed_instance(0)
    browsers = [fake.user_agent() for _ in range(100)]
    customers = [
        {"name": fake.name(), "email": fake.email(), "ip": fake.ipv4_public(), "browser": rng.choice(browsers)}
        for _ in range(2000)
    ]
    while True:
        numbers = {"order": rng.randrange(10**7), "item": rng.randrange(10**5), "ms": rng.randrange(900)}
        words = {"token": uuid.UUID(int=rng.getrandbits(128), version=4), "words": "+".join(fake.words(2))}
        yield rng.choice(customers) | numbers | words


def web_spans(count):
    """Traces of one to five spans, children first: a request, and its calls to databases and to another service."""
    rng, spans = random.Random(0), []
    visits = _visits(rng)
    while len(spans) < count:
        visit, route = next(visits), rng.choice(_ROUTES)
        page = {
            "http.request.method": "GET",
            "http.route": route,
            "http.response.status_code": 200,
            "url.scheme": "https",
            "url.path": route.format(**visit),
            "server.address": "shop.example.com",
            "client.address": visit["ip"],
            "client.port": rng.randrange(1024, 65536),
            "user_agent.original": visit["browser"],
        }
        root = otlp.span(f"GET {route}", page | ({"url.query": f"q={visit['words']}"} if route == "/search" else {}))
        for name, call in rng.choices(_CALLS, k=rng.randint(0, 4)):
            spans.append(otlp.span(name, {key: value.format(**visit) for key, value in call.items()}, root))
        spans.append(root)
    return spans


def batches(spans, size=SDK_BATCH):
    requests = []
    for at in range(0, len(spans), size):
        requests.append(TRACES.request())
        resource = requests[-1].resource_spans.add()
        add_pairs(resource.resource.attributes, _RESOURCE)
        resource.scope_spans.add(scope={"name": "checkout"}, spans=spans[at : at + size])
    return requests


def logs(count):
    """Log lines of six kinds, nearly all distinct. Each has a trace id and a source location."""
    rng, requests = random.Random(0), []
    for number, visit in zip(range(count), _visits(rng), strict=False):
        if number % SDK_BATCH == 0:
            requests.append(LOGS.request())
            resource = requests[-1].resource_logs.add()
            add_pairs(resource.resource.attributes, _RESOURCE)
            records = resource.scope_logs.add(scope={"name": "checkout"}).log_records
        [line] = rng.choices(list(_LINES), list(_LINES.values()))
        record = records.add(
            time_unix_nano=otlp.START + number * 10**6,
            severity_text="INFO",
            body={"string_value": line.format(**visit)},
            trace_id=rng.randbytes(16),
            span_id=rng.randbytes(8),
        )
        place = {"code.file.path": "/app/checkout/views.py", "code.function.name": "handle", "code.line.number": 88}
        add_pairs(record.attributes, place)
    return requests
