"""Parses a request's body, protobuf or JSON, into an OTLP message."""

import json

from google.protobuf.message import DecodeError

from spansieve.server.refusals import BadData
from spansieve_model import otlp_json
from spansieve_model.repair import parse_and_repair
from spansieve_model.signals import Request, Signal


def decode(signal: Signal, body: bytes, *, is_json: bool) -> Request:
    try:
        if is_json and body.strip():
            return otlp_json.from_document(signal, json.loads(body.decode(json.detect_encoding(body), "replace")))
        return parse_and_repair(signal, b"" if is_json else body)
    except DecodeError:
        cause = "it is not protobuf of that type, or has values nested 32 deep"
    except otlp_json.InvalidOtlp as error:
        cause = str(error)
    except json.JSONDecodeError as error:
        cause = f"it is not JSON (line {error.lineno}, column {error.colno})"
    except (ValueError, RecursionError):
        cause = "it is nested too deeply, or has a number of thousands of digits"
    raise BadData(f"cannot read the request as OTLP {signal.name}: {cause}")
