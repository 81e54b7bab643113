"""Reads destinations from the OTEL_EXPORTER_OTLP_* variables, as the OpenTelemetry specification defines them."""

import os
from urllib.parse import unquote, urlsplit

from pydantic import ValidationError

from spansieve.config.errors import UsageError
from spansieve.config.sidecar import Destination
from spansieve_model.signals import SIGNALS

_PREFIX = "OTEL_EXPORTER_OTLP_"


def destinations_from_environment() -> list[Destination]:
    """Signals whose variables have the same values share one destination."""
    found: list[Destination] = []
    for signal in SIGNALS:
        if not _variable(signal, "ENDPOINT"):
            continue
        try:
            destination = _destination(signal)
        except (ValidationError, ValueError):
            raise UsageError(
                f"the {_PREFIX}* variables are not valid: check ENDPOINT, TIMEOUT (milliseconds), "
                "COMPRESSION (gzip or none), and that CLIENT_CERTIFICATE has its CLIENT_KEY"
            ) from None
        for index, earlier in enumerate(found):
            if earlier.model_copy(update={"signals": destination.signals}) == destination:
                found[index] = earlier.model_copy(update={"signals": earlier.signals + destination.signals})
                break
        else:
            is_taken = any(earlier.to == destination.to for earlier in found)
            found.append(destination.model_copy(update={"name": f"otlp-{signal}"}) if is_taken else destination)
    return found


def _variable(signal: str, name: str) -> str:
    return (os.environ.get(f"{_PREFIX}{signal.upper()}_{name}") or os.environ.get(_PREFIX + name, "")).strip()


def _destination(signal: str) -> Destination:
    endpoint = _variable(signal, "ENDPOINT")
    if "://" not in endpoint:
        endpoint = f"{'http' if _variable(signal, 'INSECURE').lower() == 'true' else 'https'}://{endpoint}"
    url = urlsplit(endpoint)
    # SDKs disagree on the default protocol, but nobody serves HTTP on gRPC's port.
    protocol = _variable(signal, "PROTOCOL").lower() or ("grpc" if url.port == 4317 else "http/protobuf")
    if protocol not in ("grpc", "http/protobuf", "http/json"):
        raise UsageError(f"{_PREFIX}PROTOCOL must be grpc, http/protobuf or http/json")
    if protocol == "grpc":
        endpoint = f"{'grpcs' if url.scheme == 'https' else 'grpc'}://{url.netloc}"
    headers = (pair.partition("=") for pair in _variable(signal, "HEADERS").split(",") if pair.strip())
    return Destination.model_validate(
        {
            "to": endpoint,
            "signals": [signal],
            "append_path": protocol == "grpc" or not os.environ.get(f"{_PREFIX}{signal.upper()}_ENDPOINT"),
            "encoding": "json" if protocol == "http/json" else "protobuf",
            "headers": {unquote(name).strip(): unquote(value).strip() for name, _, value in headers},
            "compression": _variable(signal, "COMPRESSION").lower() or "gzip",
            "timeout_seconds": float(_variable(signal, "TIMEOUT") or 10_000) / 1000,
            "ca_file": _variable(signal, "CERTIFICATE") or None,
            "cert_file": _variable(signal, "CLIENT_CERTIFICATE") or None,
            "key_file": _variable(signal, "CLIENT_KEY") or None,
        }
    )
