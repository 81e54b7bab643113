"""Reloads the configuration while requests continue. An invalid configuration changes nothing."""

import asyncio
import hashlib
import logging
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel

from spansieve.config.errors import Failure
from spansieve.config.settings import RELOADED, Settings
from spansieve.server.destinations.exporters import StoreOpener
from spansieve.server.destinations.plan import plan_routes
from spansieve.server.receive.access import Access
from spansieve.server.sidecar import Sidecar

log = logging.getLogger(__name__)


class Reloader:
    def __init__(
        self,
        load: Callable[[], Settings],
        file: Path | None,
        settings: Settings,
        access: Access,
        sidecar: Sidecar,
        open_store: StoreOpener,
    ) -> None:
        self.wanted = asyncio.Event()
        self._load = load
        self._file = file
        self._settings = settings
        self._access = access
        self._sidecar = sidecar
        self._open_store = open_store
        self._loaded = self._digest_of_files()

    async def run(self) -> None:
        seen = self._loaded
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.wanted.wait(), self._settings.reload_seconds)
            before, seen = seen, await asyncio.to_thread(self._digest_of_files)
            # A half-written file may be valid but mask less, so reload only when two checks see the same content.
            if self.wanted.is_set() or before == seen != self._loaded:
                self.wanted.clear()
                self._loaded = seen
                await asyncio.to_thread(self._reload)

    def _reload(self) -> None:
        try:
            self._apply(self._load())
        except Failure as failure:
            log.error("the configuration was not reloaded; the old one stays", extra={"cause": str(failure)})
        except Exception:
            log.exception("the configuration was not reloaded; the old one stays")
        else:
            self._sidecar.health.count("config_reloads", 1, "applied")
            return
        self._sidecar.health.count("config_reloads", 1, "refused")

    def _apply(self, read: Settings) -> None:
        settings = self._settings.model_copy(update={name: getattr(read, name) for name in RELOADED})
        access = self._access.replacement(settings.access)
        plan_routes(settings, self._open_store)  # Check the destinations' certificates, which are about to be reread.
        digest = self._sidecar.reload(settings)
        self._access.switch_to(access)
        self._settings = settings
        log.info("reloaded the configuration", extra={"hash": digest})
        if fixed := [name for name, value in read if value != getattr(settings, name)]:
            log.warning("these settings changed, but take effect only after a restart", extra={"settings": fixed})

    def _digest_of_files(self) -> bytes:
        digest = hashlib.sha256()
        for path in filter(None, (self._file, *_files_in(self._settings))):
            with suppress(OSError):  # The file may be in the middle of being replaced.
                digest.update(path.read_bytes() if path.is_file() else b"")
        return digest.digest()


def _files_in(value: object) -> Iterator[Path]:
    if isinstance(value, Path):
        yield value
    elif isinstance(value, BaseModel | dict | tuple):
        for each in value if isinstance(value, tuple) else dict(value).values():
            yield from _files_in(each)
