"""Makes the replacement for a personal value: a pseudonym, or the result of one of Presidio's operators."""

import base64
import re
from collections.abc import Callable, Collection, Mapping
from typing import Any

from spansieve.config.errors import UsageError
from spansieve.config.keys import Key, read_secret
from spansieve.config.mask import Operator
from spansieve.detect.finding import USER_ID
from spansieve_model.placeholders import PLACEHOLDER

Operation = Callable[[str, str], str]  # takes the value as written and its normal form
_AES_BLOCK = 16


class Operators:
    def __init__(self, chosen: Mapping[str, Operator], types: Collection[str], key: Key) -> None:
        self._key = key
        self._operations: dict[str, Operation] = {}
        self.kept = {type for type, operator in chosen.items() if operator.type == "keep"}
        forms = [PLACEHOLDER.pattern]
        for type, operator in chosen.items():
            _check_type(type, types)
            if operator.type not in ("keep", "pseudonym"):
                self._operations[type], form = _build(type, operator, key)
                forms += [form] if form else []
        # Matches whatever these operators write, which must not be masked again.
        self.written = re.compile("|".join(forms))

    def replacement(self, type: str, raw: str, normal: str) -> str:
        operation = self._operations.get(type)
        return operation(raw, normal) if operation else self._key.pseudonym(type, normal)


def _check_type(type: str, types: Collection[str]) -> None:
    if type == USER_ID:
        raise UsageError("mask.operators: USER_ID is always a pseudonym. To leave it as it is, use mask.keep_keys")
    if type not in types:
        raise UsageError(f"mask.operators: there is no type {type}. The types are {', '.join(sorted(types))}")


def _build(type: str, operator: Operator, key: Key) -> tuple[Operation, str]:
    """The operation, and a pattern that matches its results. Most are written `<TYPE:result>` so that it can."""
    from presidio_anonymizer import operators

    presidio: Any = operators
    parameters: dict[str, Any] = operator.model_dump() | {"entity_type": type, "salt": key.digest("salt", "")}
    if operator.type == "redact":
        return lambda raw, _: presidio.Redact().operate(raw, parameters), ""
    if operator.type == "replace":
        text = presidio.Replace().operate("", parameters)
        return lambda *_: text, _as_word(text)
    if operator.type == "hash":
        digits = 64 if operator.hash_type == "sha256" else 128
        return (
            lambda _, normal: f"<{type}:{presidio.Hash().operate(normal, parameters)}>",
            f"<{type}:[0-9a-f]{{{digits}}}>",
        )
    if operator.type == "mask":
        return (
            lambda raw, _: f"<{type}:{presidio.Mask().operate(re.sub('[<>]', '', raw), parameters)}>",
            f"<{type}:{_masked_form(operator)}>",
        )
    secret = read_secret(operator.key_file).encode() if operator.key_file else b""
    if len(secret) not in (16, 24, 32):
        raise UsageError(
            f"mask.operators.{type}: the key needs 16, 24 or 32 bytes. Make one with `openssl rand -hex 16`"
        )
    return lambda raw, _: f"<{type}:{_encrypt(raw, secret, key)}>", f"<{type}:[A-Za-z0-9_-]{{43,}}+={{0,2}}>"


def _as_word(text: str) -> str:
    before, after = (r"(?<![A-Za-z0-9])", r"(?![A-Za-z0-9])")
    return before * text[0].isalnum() + re.escape(text) + after * text[-1].isalnum()


def _masked_form(operator: Operator) -> str:
    """Match only what the operator could have written, so that a sender cannot protect a value by wrapping it."""
    sign, count = re.escape(operator.masking_char), operator.chars_to_mask
    partly = f"[^<>]*{sign}{{{count}}}" if operator.from_end else f"{sign}{{{count}}}[^<>]*+"
    return f"(?:{sign}++|{partly})"


def _encrypt(raw: str, secret: bytes, key: Key) -> str:
    """Write the format that Presidio's `decrypt` reads. The IV comes from the value, so that results are repeatable."""
    from cryptography.hazmat.primitives import padding
    from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

    vector = bytes.fromhex(key.digest("iv", raw))[:_AES_BLOCK]
    padder = padding.PKCS7(_AES_BLOCK * 8).padder()
    encryptor = Cipher(algorithms.AES(secret), modes.CBC(vector)).encryptor()
    sealed = encryptor.update(padder.update(raw.encode()) + padder.finalize()) + encryptor.finalize()
    return base64.urlsafe_b64encode(vector + sealed).decode()
