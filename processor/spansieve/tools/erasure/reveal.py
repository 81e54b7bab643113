"""Decrypts a value that the `encrypt` operator wrote, and records the reason in the audit log."""

import base64
import re
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any

from spansieve.config.errors import Failure, UsageError
from spansieve.config.keys import Key, read_secret
from spansieve.config.settings import Settings
from spansieve.tools.store import audit
from spansieve_model.mentions import mentions_in
from spansieve_model.placeholders import PSEUDONYM, TYPE

_ENCRYPTED = re.compile(rf"<({TYPE}):([A-Za-z0-9_-]{{43,}}={{0,2}})>")
_AES_BLOCK = 16


def reveal(settings: Settings, placeholder: str, reason: str, key_file: Path | None) -> str:
    """Return the decrypted value. An attempt with a wrong key is logged too."""
    type, sealed = _read(placeholder.strip())
    if not reason.strip():
        raise UsageError("--reason is empty: say why you need the value, for the audit log")
    if not settings.data_dir.is_dir():
        raise UsageError(f"{settings.data_dir} does not exist; give the --data-dir that has the audit log")
    files = [key_file] if key_file else _key_files(settings, type)
    value = next((opened for file in files if (opened := _decrypt(sealed, file)) is not None), None)
    [mention] = mentions_in(placeholder.encode())
    what = {"type": type, "digest": mention.digest, "revealed": value is not None}
    audit.record(settings.data_dir, "reveal", "reveal", **what, reason=_masked(reason, value))
    if value is None:
        tried = " or ".join(map(str, files))
        raise Failure(f"wrong key: this value was not encrypted with the one in {tried}, or it has been changed")
    return value


def _read(placeholder: str) -> tuple[str, str]:
    if PSEUDONYM.fullmatch(placeholder):
        raise UsageError("a pseudonym cannot be reversed; `spansieve pseudonym VALUE` tests a guess")
    if found := _ENCRYPTED.fullmatch(placeholder):
        with suppress(ValueError):
            if len(base64.urlsafe_b64decode(found[2])) % _AES_BLOCK == 0:
                return found[1], found[2]
    raise UsageError("give one whole encrypted value, in quotes and with its brackets: '<TYPE:base64>'")


def _key_files(settings: Settings, type: str) -> list[Path]:
    operators = (policy.mask.operators.get(type) for policy in settings.by_policy().values())
    if not (files := sorted({each.key_file for each in operators if each and each.key_file})):
        raise UsageError(f"no policy encrypts {type}: give the sidecar's --config, or --key-file")
    return files


def _decrypt(sealed: str, key_file: Path) -> str | None:
    """None for a wrong key. The format has no MAC, but under one wrong key in a million gives valid padded UTF-8."""
    from presidio_anonymizer import operators

    if len(secret := read_secret(key_file).encode()) not in (16, 24, 32):
        raise UsageError(f"{key_file} is not a key for the `encrypt` operator: a key has 16, 24 or 32 bytes")
    presidio: Any = operators
    try:
        return str(presidio.Decrypt().operate(sealed, {"key": secret}))
    except ValueError:
        return None


def _masked(reason: str, value: str | None) -> str:
    """Mask a reason, which may name the person. Default settings are used, since a team's may leave a type readable."""
    from spansieve.pipeline.pipeline import Pipeline

    if value:
        reason = re.sub(re.escape(value), "(the value)", reason, flags=re.IGNORECASE)
    masked = Pipeline(Settings(), Key(secrets.token_hex(32))).mask(reason.strip())
    return PSEUDONYM.sub(r"<\1>", masked)
