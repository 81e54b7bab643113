"""Settings of the running sidecar: addresses, access, limits, the spool, the store and destinations."""

import ipaddress
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, NonNegativeFloat, PositiveFloat, PositiveInt, SecretStr, model_validator

from spansieve.config.mask import Mode
from spansieve.config.section import Section

MIB = 2**20
SignalName = Literal["traces", "logs", "metrics"]


def split_address(address: str) -> tuple[str, int]:
    host, _, port = address.rpartition(":")
    if not host or not port.isdecimal() or int(port) > 65535:
        raise ValueError("write it as HOST:PORT, such as 127.0.0.1:4317")
    return host.strip("[]"), int(port)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _checked_address(address: str) -> str:
    split_address(address)
    return address


Address = Annotated[str, AfterValidator(_checked_address)]


class _Identity(Section):
    cert_file: Path | None = None  # The PEM file of the TLS certificate that the sidecar presents.
    key_file: Path | None = None  # The PEM file of that certificate's private key.

    @model_validator(mode="after")
    def _both_or_neither(self) -> Self:
        if (self.cert_file is None) != (self.key_file is None):
            raise ValueError("set both cert_file and key_file, or neither")
        return self


class AccessSettings(_Identity):
    """Who may send data. It applies to both receivers."""

    client_ca_file: Path | None = None  # If set, clients must present a certificate signed by a CA in this PEM file.
    # If set, clients must send this as a `Bearer` token, or as Langfuse's secret key. It needs 16 characters or more.
    token: SecretStr | None = None
    token_file: Path | None = None  # A file to read the token from, if `token` is not set.

    @model_validator(mode="after")
    def _mutual_tls_needs_tls(self) -> Self:
        if self.client_ca_file and not self.cert_file:
            raise ValueError("client_ca_file needs cert_file and key_file")
        return self


class LimitSettings(Section):
    request_mb: PositiveFloat = 64  # A request that is larger, before or after decompression, is refused with 413.
    # A request that would wait longer than this for a worker is refused with 503. SDKs give up after 10 seconds.
    wait_seconds: PositiveFloat = 4
    # This much data can be in memory unmasked, besides one request for each worker. More is refused with 503.
    pending_mb: PositiveFloat = 32
    pending_requests: PositiveInt = 256  # This many requests can wait for a worker. Further ones are refused with 503.
    # A worker that makes no progress for this long is replaced. If it is still using the CPU, the limit is longer by
    # this many seconds for each MB of the request.
    worker_seconds: PositiveFloat = 30
    drain_seconds: PositiveFloat = 20  # At shutdown, the sidecar has this long to finish requests and deliver data.
    # What to do when the workers are behind. `push_back` refuses requests at the limits above. `hash` also hashes the
    # content of late requests instead of masking it, to catch up.
    when_behind: Literal["push_back", "hash"] = "push_back"
    behind_seconds: PositiveFloat = 3  # A request counts as late once it has waited this long for a worker.


class SpoolSettings(Section):
    fsync: bool = True  # If false, writes are faster. Acknowledged data then survives SIGKILL, but not a power cut.
    # Whether the data directory is still there at the next start. If not, a shutdown that leaves data in it fails.
    # Unset means that it is, unless it is in memory, in a container's own layer or in a Kubernetes `emptyDir`.
    persistent: bool | None = None
    min_free_mb: NonNegativeFloat = 64  # While the disk has less free space than this, requests are refused with 503.
    # Once its root has arrived, a trace leaves when no span has come for this long. SDKs send every 5 seconds.
    grace_seconds: NonNegativeFloat = 10
    hold_seconds: PositiveFloat = 60  # Without its root, a trace leaves when no span has come for this long.
    # A trace waits at most this long from its first span, or for `hold_seconds` if that is longer.
    max_hold_seconds: PositiveFloat = 600
    held_traces: PositiveInt = 50_000  # With more traces than this in the buffer, those due next are flushed early.
    held_mb: PositiveFloat = 512  # With more compressed data than this in the buffer, traces are flushed early too.
    # How long a flushed trace is remembered, to continue its totals and to recognise resent spans.
    remember_seconds: PositiveFloat = 3600
    remembered_traces: PositiveInt = 100_000  # This many LLM traces are remembered, and as many other traces.
    remembered_mb: PositiveFloat = 256  # The oldest LLM traces are forgotten when their state takes more than this.

    @property
    def longest_hold(self) -> float:
        return max(self.max_hold_seconds, self.hold_seconds)


class Destination(_Identity):
    to: str  # The address: a `grpc://`, `grpcs://`, `http://` or `https://` URL, `file:PATH`, `store` or `console`.
    # The name of the destination's queue, by default its address. Set it to keep queued data when the address changes.
    name: Annotated[str, Field(pattern=r"^[\w.-]+$")] | None = None
    # The signals to send. Use `[traces]` for Jaeger and Tempo.
    signals: Annotated[tuple[SignalName, ...], Field(min_length=1)] = ("traces", "logs", "metrics")
    headers: dict[str, SecretStr] = Field(default_factory=dict)  # Headers to send, each with its value.
    # Headers to send, each with a file that holds its value. The file is read again for each request.
    header_files: dict[str, Path] = Field(default_factory=dict)
    # Headers to send, each with the name of an environment variable that holds its value.
    header_variables: dict[str, str] = Field(default_factory=dict)
    ca_file: Path | None = None  # A PEM file of the CAs to trust. Unset means the system's CAs.
    append_path: bool = True  # If true, `/v1/traces`, `/v1/logs` or `/v1/metrics` is added to an HTTP URL.
    encoding: Literal["protobuf", "json"] = "protobuf"  # The format of requests: `protobuf`, or `json` (HTTP only).
    compression: Literal["gzip", "none"] = "gzip"  # The compression of requests: `gzip` or `none`.
    timeout_seconds: NonNegativeFloat = 10  # The time limit for one attempt to send. 0 means no limit.
    queue_mb: PositiveFloat = 1024  # The size limit of the queue on disk, compressed and including dead letters.
    # What to do when the queue is full. `push_back` refuses new requests with 503, which affects every destination.
    # `drop_oldest` drops this queue's oldest data instead.
    when_full: Literal["push_back", "drop_oldest"] = "push_back"
    max_value_bytes: Annotated[int, Field(ge=128)] | None = None  # If set, longer values are cut. JSON stays valid.
    # A backlog goes to an OTLP destination at this pace, which stock Tempo survives. 0 means no limit.
    traces_per_second: NonNegativeFloat = 800
    # `all` sends each model call's whole input. `new` leaves out messages that an earlier call in the trace has sent.
    history: Literal["all", "new"] = "all"
    # `hash` or `drop` hides the conversation from this destination alone. `mask` sends what the policy leaves.
    content: Mode = "mask"
    shorthand = "to"


class StoreSettings(Section):
    """The store remembers its limits, so None means no change."""

    # A trace is deleted this many days after it was stored. A new store starts with 30.
    retention_days: Annotated[float | None, Field(gt=0, allow_inf_nan=False)] = None
    # The oldest traces are deleted when the store grows past this size. A new store starts with 2048.
    max_mb: Annotated[float | None, Field(ge=1, allow_inf_nan=False)] = None
