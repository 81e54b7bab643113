"""The secret key from which every pseudonym and hash is computed."""

import hmac
import logging
import os
import re
import secrets
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from hashlib import blake2b
from itertools import pairwise
from pathlib import Path

from platformdirs.unix import Unix

from spansieve.config.errors import UsageError
from spansieve.config.folders import make_writable, mount_of, require_usable
from spansieve.config.settings import Settings
from spansieve_model import placeholders

log = logging.getLogger(__name__)

KEY_FILE = "key"
# This file has a line for each key that a data directory has used: its fingerprint, and when it came into use.
FINGERPRINTS_FILE = "key-fingerprints"
# This file has the fingerprint and the path of the generated key that a data directory uses, if that key is elsewhere.
LOCATION_FILE = "key-location"
_CONTAINER_MARKS = ("/.dockerenv", "/run/.containerenv", "/var/run/secrets/kubernetes.io")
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
    """Use `key`, else `key_file`, else a generated key. If `create`, a missing one is generated."""
    key, data_dir = existing_key(settings), settings.data_dir
    if not create and not key:
        raise UsageError(f"there is no key for {data_dir}: set SPANSIEVE_KEY to the one the sidecar uses")
    is_its_own = settings.key is not None or settings.key_file or (data_dir / KEY_FILE).exists()
    # An older release wrote this store and did not record its key.
    if create and not is_its_own and any(data_dir.glob("store.*")) and not _fingerprints(data_dir):
        _add_fingerprint(data_dir, "unknown", 0)
    return key or _generate(data_dir)


def existing_key(settings: Settings) -> Key | None:
    """Raises UsageError if the data directory's generated key is gone, since a new one would change every pseudonym."""
    if settings.key is not None:
        return Key(settings.key.get_secret_value().strip())
    if settings.key_file is not None:
        return Key(read_secret(settings.key_file))
    if (own := settings.data_dir / KEY_FILE).exists():
        return Key(read_secret(own))
    fingerprint, path = _location(settings.data_dir)
    if not fingerprint:
        return Key(read_secret(users)) if (users := _users_key_file()) and os.path.exists(users) else None  # noqa: PTH110
    if key := _generated_keys(settings.data_dir).get(fingerprint):
        return key
    raise UsageError(
        f"the key of {settings.data_dir} was in {path}, which is now missing, unreadable or different. Restore it, or "
        f"set SPANSIEVE_KEY. To go on with a new key and new pseudonyms, delete {settings.data_dir / LOCATION_FILE}"
    )


def known_keys(settings: Settings) -> list[Key]:
    """The key in use, and then every generated key that can be read."""
    key = load_key(settings, create=False)
    return list(({key.fingerprint(): key} | _generated_keys(settings.data_dir)).values())


def record_use(key: Key, data_dir: Path) -> None:
    """Record the key's fingerprint, and warn if the key has changed. Call it before storing masked data."""
    require_usable(data_dir)
    if (users := _users_key_file()) and key.fingerprint() in _readable_keys(users):
        write_private(data_dir / LOCATION_FILE, f"{key.fingerprint()} {users}\n", os.replace)
    earlier = _fingerprints(data_dir)
    if earlier and earlier[-1][0] == key.fingerprint():
        return
    if earlier:
        log.warning(
            f"the data in {data_dir} was masked with another key, so pseudonyms change and `erase` needs both keys. "
            f"If that key was lost by mistake, restore it (fingerprint {earlier[-1][0]})"
        )
    _add_fingerprint(data_dir, key.fingerprint(), time.time_ns() if earlier else 0)


def other_keys(keys: list[Key], data_dir: Path) -> list[tuple[str, int, int]]:
    """The directory's other keys, each as (fingerprint, in use from, in use until), in nanoseconds."""
    changes, names = pairwise([*_fingerprints(data_dir), ("", sys.maxsize)]), {key.fingerprint() for key in keys}
    return [(name, since, until) for (name, since), (_, until) in changes if name not in names]


def _users_key_file() -> Path | None:
    """`Unix` on macOS too, whose own configuration folder is the data directory."""
    with suppress(RuntimeError):  # A container's user may have no home.
        if (folder := Unix("spansieve").user_config_path).is_absolute():
            return folder / KEY_FILE
    return None


def _location(data_dir: Path) -> tuple[str, Path | None]:
    file = data_dir / LOCATION_FILE
    fingerprint, _, path = (read_secret(file) if file.exists() else "").partition(" ")
    return fingerprint, Path(path) if path else None


def _generated_keys(data_dir: Path) -> dict[str, Key]:
    return _readable_keys(data_dir / KEY_FILE, _location(data_dir)[1], _users_key_file())


def _readable_keys(*paths: Path | None) -> dict[str, Key]:
    keys = []
    for path in filter(None, paths):
        with suppress(UsageError):
            keys.append(Key(read_secret(path)))
    return {key.fingerprint(): key for key in keys}


def _fingerprints(data_dir: Path) -> list[tuple[str, int]]:
    path = data_dir / FINGERPRINTS_FILE
    lines = re.findall(r"(\w+) (\d+)", read_secret(path)) if path.exists() else []
    return [(name, int(since)) for name, since in lines]


def _add_fingerprint(data_dir: Path, fingerprint: str, since: int) -> None:
    require_usable(data_dir)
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


def _generate(data_dir: Path) -> Key:
    """The key must last as long as the data does. Only if the configuration folder may not does it go with the data."""
    path = _users_key_file()
    if not (path and _lasts_as_long(path, data_dir) and make_writable(path.parent)):
        require_usable(data_dir)
        path = data_dir / KEY_FILE
        log.warning(f"no configuration folder would keep the new key, so it is beside the data, in {path}")
    with suppress(FileExistsError):  # Linking never overwrites, so two first starts agree on one key.
        write_private(path, f"{_KEY_PREFIX}{secrets.token_hex(32)}\n", os.link)
    return Key(read_secret(path))


def _lasts_as_long(path: Path, data_dir: Path) -> bool:
    point, persists = mount_of(path)
    is_containers_own = point == Path("/") and any(Path(each).exists() for each in _CONTAINER_MARKS)
    return point == mount_of(data_dir)[0] or (persists and not is_containers_own)


def write_private(path: Path, text: str, put_in_place: Callable[[Path, Path], None]) -> None:
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        with open(draft := Path(folder, path.name), "w", opener=partial(os.open, mode=0o600)) as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        put_in_place(draft, path)
