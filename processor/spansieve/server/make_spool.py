"""The spool as the settings describe it, with assembly plugged into its hold."""

import msgspec
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from spansieve.assemble import Assembler
from spansieve.assemble.buffer.trace_buffer import Assemble, BufferLimits
from spansieve.config.counters import Count, Counters
from spansieve.config.keys import Key
from spansieve.config.settings import Settings
from spansieve.server.metrics.health import Health
from spansieve.server.spool import Spool
from spansieve_exporters.spool.database import Database
from spansieve_model import Facts


def make_spool(database: Database, settings: Settings, health: Health, key: Key | None = None) -> Spool:
    """A spool that only queues needs no key."""
    limits = BufferLimits(**settings.spool.model_dump(include=set(BufferLimits._fields)))
    return Spool(database, limits, assembling(settings, health, key), health.count)


def assembling(settings: Settings, health: Health, key: Key | None) -> Assemble:
    counters = Counters()
    assembler = Assembler(settings, counters, key)

    def assemble(request: ExportTraceServiceRequest, stored: list[bytes], state: bytes | None) -> bytes | None:
        try:
            rows = (msgspec.json.decode(row, type=dict[str, Facts]) for row in stored)
            facts = {bytes.fromhex(span_id): each for row in rows for span_id, each in row.items()}
            return assembler.assemble(request, facts, state)
        except Exception:  # the trace leaves without steps and totals
            counters.add(Count.STAGE_ERRORS, "assemble")
            return None
        finally:
            health.add(counters.drain())

    return assemble
