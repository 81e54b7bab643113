"""The secret key from which every pseudonym and hash is computed."""

import hmac
import logging
import os
import re
import secrets
import sys
import tempfile
import time
from contextlib import suppress
from functools import lru_cache
from hashlib import blake2b
from itertools import pairwise
from pathlib import Path

from spansieve.config.errors import UsageError
from spansieve.config.settings import Settings
from spansieve_model import placeholders

log = logging.getLogger(__name__)

KEY_FILE = "key"
# This file has a line for each key that a data directory has used: its fingerprint, and when it came into use.
FINGERPRINTS_FILE = "key-fingerprints"
MIN_LENGTH = 32
MIN_DISTINCT = 10
_TAG_BYTES = 8
# The prefix gives the format's version. It is part of the key, so a key file's text can be pasted into SPANSIEVE_KEY.
_KEY_PREFIX = "spansieve-key-v1-"


@lru_cache(maxsize=64)
def _keyed(secret: bytes, purpose: str) -> hmac.HMAC:
    """Setting up the key costs more than a short value does, so it is done once and copied."""
    return hmac.new(secret, purpose.encode() + b"\0", "sha256")


@lru_cache(maxsize=64)
def _tagging(secret: bytes, purpose: str) -> blake2b:
    return blake2b(key=_keyed(secret, purpose).digest(), digest_size=_TAG_BYTES)


class Key:
    def __init__(self, secret: str) -> None:
        if len(secret) < MIN_LENGTH or len(set(secret)) < MIN_DISTINCT:
            raise UsageError(
                f"the key is weak: it needs {MIN_LENGTH} characters or more, {MIN_DISTINCT} of them different. "
                "Make one with `openssl rand -hex 32`"
            )
        self._secret = secret.encode()

    def digest(self, purpose: str, data: str | bytes) -> str:
        """HMAC-SHA-256 in hex. `purpose` keeps digests made for different uses apart."""
        running = _keyed(self._secret, purpose).copy()
        running.update(data.encode(errors="surrogatepass") if isinstance(data, str) else data)
        return running.hexdigest()

    def tag(self, purpose: str, data: bytes) -> bytes:
        """A short digest, three times as fast as `digest`. Use it only for short-lived values that are not exported."""
        running = _tagging(self._secret, purpose).copy()
        running.update(data)
        return running.digest()

    def fingerprint(self) -> str:
        return self.digest("fingerprint", "")[:16]

    def pseudonym(self, type: str, normal: str) -> str:
        """The type is not hashed, so an email address gets the same digits as a USER_ID and as an EMAIL_ADDRESS."""
        return placeholders.pseudonym(type, self.digest("pseudonym", normal))

    def blob(self, media_type: str, size: int, data: str | bytes) -> str:
        return placeholders.blob(media_type, size, self.digest("blob", data))

    def hashed(self, content: str | bytes) -> str:
        return placeholders.hashed(self.digest("content", content))


def load_key(settings: Settings, *, create: bool = True) -> Key:
    """Use `key`, else `key_file`, else the data directory's key. If `create`, a missing one is generated."""
    if settings.key is not None:
        return Key(settings.key.get_secret_value().strip())
    if settings.key_file is not None:
        return Key(read_secret(settings.key_file))
    path = settings.data_dir / KEY_FILE
    if not path.exists():
        if not create:
            raise UsageError(f"there is no key in {settings.data_dir}: set SPANSIEVE_KEY to the one the sidecar uses")
        # An older release wrote this store and did not record its key.
        if any(settings.data_dir.glob("store.*")) and not _fingerprints(settings.data_dir):
            _add_fingerprint(settings.data_dir, "unknown", 0)
        _make(path)
    return Key(read_secret(path))


def record_use(key: Key, data_dir: Path) -> None:
    """Record the key's fingerprint, and warn if the key has changed. Call it before storing masked data."""
    earlier = _fingerprints(data_dir)
    if earlier and earlier[-1][0] == key.fingerprint():
        return
    if earlier:
        log.warning(
            f"the data in {data_dir} was masked with another key, so pseudonyms change and `erase` cannot find the "
            f"earlier ones. If that key was lost by mistake, restore it (fingerprint {earlier[-1][0]})"
        )
    _add_fingerprint(data_dir, key.fingerprint(), time.time_ns() if earlier else 0)


def other_keys(key: Key, data_dir: Path) -> list[tuple[str, int, int]]:
    """The directory's other keys, each as (fingerprint, in use from, in use until), in nanoseconds."""
    changes = pairwise([*_fingerprints(data_dir), ("", sys.maxsize)])
    return [(name, since, until) for (name, since), (_, until) in changes if name != key.fingerprint()]


def _fingerprints(data_dir: Path) -> list[tuple[str, int]]:
    path = data_dir / FINGERPRINTS_FILE
    lines = re.findall(r"(\w+) (\d+)", read_secret(path)) if path.exists() else []
    return [(name, int(since)) for name, since in lines]


def _add_fingerprint(data_dir: Path, fingerprint: str, since: int) -> None:
    data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    (data_dir / FINGERPRINTS_FILE).touch(0o600)
    with (data_dir / FINGERPRINTS_FILE).open("a") as file:
        file.write(f"{fingerprint} {since}\n")


def read_secret(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig").strip()
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise UsageError(f"{path} is not UTF-8 text") from None


def _make(path: Path) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(f"{_KEY_PREFIX}{secrets.token_hex(32)}\n")
        draft.flush()
        os.fsync(draft.fileno())
        # Linking is atomic and never overwrites, so two first starts agree on one key.
        with suppress(FileExistsError):
            os.link(draft.name, path)
