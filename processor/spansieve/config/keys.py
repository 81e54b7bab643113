"""The secret behind every pseudonym and hash."""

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
# A line for each change of key in a data directory: its fingerprint, and when it came into use.
FINGERPRINTS_FILE = "key-fingerprints"
MIN_LENGTH = 32
MIN_DISTINCT = 10
_TAG_BYTES = 8
# A key is its whole text, so one that we made can be pasted into SPANSIEVE_KEY. The prefix is the format's version.
_MADE_PREFIX = "spansieve-key-v1-"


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
        """A short digest at a third of the cost, for what is compared within minutes and never exported."""
        running = _tagging(self._secret, purpose).copy()
        running.update(data)
        return running.digest()

    def fingerprint(self) -> str:
        return self.digest("fingerprint", "")[:16]

    def pseudonym(self, type: str, normal: str) -> str:
        """The type is not hashed, so an email has the same digits as a user id and as an address in a message."""
        return placeholders.pseudonym(type, self.digest("pseudonym", normal))

    def blob(self, media_type: str, size: int, data: str | bytes) -> str:
        return placeholders.blob(media_type, size, self.digest("blob", data))

    def hashed(self, content: str | bytes) -> str:
        return placeholders.hashed(self.digest("content", content))


def load_key(settings: Settings, *, create: bool = True) -> Key:
    """SPANSIEVE_KEY, else the key file, else the data directory's own, made on first use if `create`."""
    if settings.key is not None:
        return Key(settings.key.get_secret_value().strip())
    if settings.key_file is not None:
        return Key(read_secret(settings.key_file))
    path = settings.data_dir / KEY_FILE
    if not path.exists():
        if not create:
            raise UsageError(f"there is no key in {settings.data_dir}: set SPANSIEVE_KEY to the one the sidecar uses")
        if any(settings.data_dir.glob("store.*")) and not _fingerprints(settings.data_dir):  # an older release's
            _add_fingerprint(settings.data_dir, "unknown", 0)
        _make(path)
    return Key(read_secret(path))


def record_use(key: Key, data_dir: Path) -> None:
    """Call it before data masked with this key goes into the directory."""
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
    """Each fingerprint but this key's, with the nanoseconds from and until which it was in use."""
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
        draft.write(f"{_MADE_PREFIX}{secrets.token_hex(32)}\n")
        draft.flush()
        os.fsync(draft.fileno())
        # Linking is atomic and never overwrites, so two first starts agree on one key.
        with suppress(FileExistsError):
            os.link(draft.name, path)
