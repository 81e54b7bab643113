"""Has Presidio's `AnonymizerEngine` make the replacement for each personal value. The pseudonym is one operator."""

import base64
import re
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import Any

from cryptography.hazmat.primitives import padding
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from presidio_anonymizer import AnonymizerEngine, OperatorConfig, RecognizerResult, operators

from spansieve.config.errors import UsageError
from spansieve.config.keys import Key, read_secret
from spansieve.config.mask import Operator
from spansieve.detect.finding import SPECIAL_CATEGORIES, USER_ID
from spansieve_model.placeholders import PLACEHOLDER

Value = tuple[str, str, str]  # its type, the value as written, and its normal form
_AES_BLOCK = 16
_BATCH = 64  # the engine copies its whole text for each value
_FEW, _REMEMBERED, _LONGEST_REMEMBERED = (
    16,
    2048,
    128,
)  # a conversation repeats a few values, and a table has many new ones
_WRAPPED = ("hash", "mask", "encrypt")  # written as `<TYPE:result>`, so that a second pass can recognise them


class Pseudonym(operators.Operator):
    def operate(self, text: str, params: Any = None) -> str:
        return str(params["key"].pseudonym(params["entity_type"], text))

    def validate(self, params: Any = None) -> None:
        """`Operators` makes the parameters, from settings that are already checked."""

    def operator_name(self) -> str:
        return "pseudonym"

    def operator_type(self) -> operators.OperatorType:
        return operators.OperatorType.Anonymize


class RepeatableEncrypt(operators.Encrypt):
    """Takes the place of Presidio's `encrypt` and writes its format, but derives the IV from the value."""

    def operate(self, text: str = "", params: Any = None) -> str:
        vector = bytes.fromhex(params["iv_key"].digest("iv", text))[:_AES_BLOCK]
        padder = padding.PKCS7(_AES_BLOCK * 8).padder()
        encryptor = Cipher(algorithms.AES(params["key"]), modes.CBC(vector)).encryptor()
        sealed = encryptor.update(padder.update(text.encode()) + padder.finalize()) + encryptor.finalize()
        return base64.urlsafe_b64encode(vector + sealed).decode()


class Operators:
    def __init__(self, chosen: Mapping[str, Operator], types: Collection[str], key: Key) -> None:
        for type in chosen:
            _check_type(type, types)
        chosen = dict.fromkeys(sorted(SPECIAL_CATEGORIES), Operator(type="replace")) | dict(chosen)
        self.kept = {type for type, operator in chosen.items() if operator.type == "keep"}
        used = {type: operator for type, operator in chosen.items() if operator.type not in ("keep", "pseudonym")}
        self._names = {type: operator.type for type, operator in used.items()}
        self._configs = {type: _config(type, operator, key) for type, operator in used.items()}
        self._configs["DEFAULT"] = OperatorConfig("pseudonym", {"key": key})
        self._engine = AnonymizerEngine()  # type: ignore[no-untyped-call]
        self._engine.add_anonymizer(Pseudonym)
        self._recent = lru_cache(_REMEMBERED)(lambda operand: self._anonymize([operand])[0])
        self._engine.add_anonymizer(RepeatableEncrypt)
        # Matches whatever these operators write, which must not be masked again.
        self.written = re.compile("|".join([PLACEHOLDER.pattern, *filter(None, map(_form, used, used.values()))]))

    def replacement(self, type: str, raw: str, normal: str) -> str:
        operand = self._operand(type, raw, normal)
        return self._recent(operand) if len(operand[1]) <= _LONGEST_REMEMBERED else self._anonymize([operand])[0]

    def replacements(self, values: Sequence[Value]) -> list[str]:
        if len(values) <= _FEW:
            return [self.replacement(*value) for value in values]
        operands = [self._operand(*value) for value in values]
        distinct = list(dict.fromkeys(operands))
        made = [each for at in range(0, len(distinct), _BATCH) for each in self._anonymize(distinct[at : at + _BATCH])]
        return list(map(dict(zip(distinct, made, strict=True)).__getitem__, operands))

    def _operand(self, type: str, raw: str, normal: str) -> tuple[str, str]:
        """The type, and the form of the value that its operator works on."""
        name = self._names.get(type, "pseudonym")
        return type, normal if name in ("pseudonym", "hash") else re.sub("[<>]", "", raw) if name == "mask" else raw

    def _anonymize(self, operands: Sequence[tuple[str, str]]) -> list[str]:
        lines, ranges, at = [], [], 0
        for type, line in operands:
            lines.append(line)
            ranges.append(RecognizerResult(type, at, at + len(line), 1))
            at += len(line) + 1
        result = self._engine.anonymize("\n".join(lines), ranges, self._configs, merge_entities_with_spaces=False)
        items = reversed(result.items)  # the engine works from the end of the text
        return [f"<{each.entity_type}:{each.text}>" if each.operator in _WRAPPED else each.text for each in items]


def _check_type(type: str, types: Collection[str]) -> None:
    if type == USER_ID:
        raise UsageError("mask.operators: USER_ID is always a pseudonym. To leave it as it is, use mask.keep_keys")
    if type not in types:
        raise UsageError(f"mask.operators: there is no type {type}. The types are {', '.join(sorted(types))}")


def _config(type: str, operator: Operator, key: Key) -> OperatorConfig:
    if operator.type != "encrypt":
        return OperatorConfig(operator.type, operator.model_dump() | {"salt": key.digest("salt", "")})
    secret = read_secret(operator.key_file).encode() if operator.key_file else b""
    if len(secret) not in (16, 24, 32):
        raise UsageError(
            f"mask.operators.{type}: the key needs 16, 24 or 32 bytes. Make one with `openssl rand -hex 16`"
        )
    return OperatorConfig("encrypt", {"key": secret, "iv_key": key})


def _form(type: str, operator: Operator) -> str | None:
    """A pattern that matches the operator's results."""
    return {
        "replace": _as_word(operator.new_value or f"<{type}>"),
        "hash": f"<{type}:[0-9a-f]{{{64 if operator.hash_type == 'sha256' else 128}}}>",
        "mask": f"<{type}:{_masked_form(operator)}>",
        "encrypt": f"<{type}:[A-Za-z0-9_-]{{43,}}+={{0,2}}>",
    }.get(operator.type)


def _as_word(text: str) -> str:
    before, after = (r"(?<![A-Za-z0-9])", r"(?![A-Za-z0-9])")
    return before * text[0].isalnum() + re.escape(text) + after * text[-1].isalnum()


def _masked_form(operator: Operator) -> str:
    """Match only what the operator could have written, so that a sender cannot protect a value by wrapping it."""
    sign, count = re.escape(operator.masking_char), operator.chars_to_mask
    partly = f"[^<>]*{sign}{{{count}}}" if operator.from_end else f"{sign}{{{count}}}[^<>]*+"
    return f"(?:{sign}++|{partly})"
