"""Erases a person's traces from the store and the dead letters, and lists the places that it could not reach."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from spansieve.config.errors import Failure
from spansieve.config.keys import known_keys, other_keys
from spansieve.config.settings import Settings
from spansieve.server.data_dir import open_database
from spansieve.tools.erasure.person import SEARCHABLE, Value, audit_ids, pseudonyms, under_other_keys
from spansieve.tools.store import StoreError, audit
from spansieve.tools.store.filters import Filter
from spansieve.tools.store.store import Store, exists, opened
from spansieve_exporters.console.text import counted
from spansieve_exporters.spool import dead_letters
from spansieve_exporters.spool.database import SPOOL_FILE, Database
from spansieve_exporters.spool.dead_letters import trace_id
from spansieve_model.attributes import Attributes
from spansieve_model.key_patterns import KeyPatterns
from spansieve_model.mentions import HASHED_CONTENT, mentions_in
from spansieve_model.placeholders import PSEUDONYM, pseudonym
from spansieve_model.signals import SIGNALS
from spansieve_semconv.attributes import USER_ID


@dataclass
class Erasure:
    """What was erased, or in a dry run what would be erased."""

    is_dry: bool
    stored: int = 0
    dead_letters: int = 0  # spans, log records and metrics
    trace_ids: list[str] = field(default_factory=list)  # from the store and the dead letters
    pseudonyms: list[str] = field(default_factory=list)
    not_reached: list[str] = field(default_factory=list)
    failure: str = ""  # if set, the command fails, even if some traces were erased


@contextmanager
def places(settings: Settings, done: str) -> Iterator[tuple[Store | None, Database | None]]:
    """The store and the spool. A data directory may have only one of them."""
    with ExitStack() as stack:
        store = stack.enter_context(opened(settings.data_dir)) if exists(settings.data_dir) else None
        has_spool = (settings.data_dir / SPOOL_FILE).exists()
        spool = stack.enter_context(closing(open_database(settings))) if has_spool else None
        if not (store or spool):
            raise Failure(
                f"nothing was {done}: there is no store in {settings.data_dir}; give the sidecar's --data-dir"
            )
        yield store, spool


def erase(
    settings: Settings, text: str, *, is_user: bool, dry_run: bool, confirm: Callable[[Erasure], None]
) -> Erasure:
    """Erase the traces whose `user.id` is `text` if `is_user`, or else those that have `text` in any field."""
    users = pseudonyms(settings, text) if is_user else None
    value = Value.of(settings, text)
    what = {"user" if is_user else "mentions": audit_ids(settings, text)[0]}
    with places(settings, "erased") as (store, spool):
        done, letters = Erasure(dry_run), _DeadLetterSearch(spool, value, users)
        ids = _in_store(store, value, users, done) if store else set()
        ids |= letters.trace_ids()
        theirs = Filter(mentions=(), or_ids=tuple(ids))
        done.trace_ids, done.dead_letters = sorted(ids), letters.count(ids)
        done.stored = store.count(theirs) if store else 0
        is_any = bool(done.stored or done.dead_letters)
        if is_any and not dry_run:
            confirm(done)
        counts = {"traces": done.stored, "dead_letters": done.dead_letters}
        audit.record(settings.data_dir, "read" if dry_run else "erase", "erase", **what, **counts)
        if not dry_run:
            is_any |= _remove(store, theirs, letters, ids, done)
        if not is_any:
            done.failure = _nothing_found(is_user)
        if store:
            _note_the_rest_of_the_store(settings, store, theirs, value, is_user, done)
        done.not_reached += [
            *letters.left(bool(other_keys(known_keys(settings), settings.data_dir))),
            *_left_by_masking(settings, is_user),
        ]
    done.not_reached.append("your backends, datasets, reports and other files, backups, and freed disk blocks")
    return done


def _in_store(store: Store, value: Value, users: tuple[str, ...] | None, done: Erasure) -> set[str]:
    chosen = value.filter(store) if users is None else Filter(users=users)
    done.pseudonyms = [each for each in users or () if store.count(Filter(users=(each,)))]
    done.pseudonyms += [pseudonym(*each) for each in chosen.mentions or ()]
    return {each.trace_id for each in store.traces(chosen)}


def _remove(store: Store | None, theirs: Filter, letters: "_DeadLetterSearch", ids: set[str], done: Erasure) -> bool:
    """Return whether the store's file was rewritten. A rewrite also completes an earlier, interrupted erasure."""
    if done.dead_letters:  # these go first: once the store is erased, a second try could not find the trace ids
        letters.remove(ids)
    if not store:
        return False
    store.erase(theirs)
    try:
        return store.scrub()
    except StoreError as error:
        done.failure = f"the traces are deleted, but the file may keep fragments of them. Run this again: {error}"
        return True


def _nothing_found(is_user: bool) -> str:
    what = "has this user. If one should, check that the value is the user.id that the app sent, and"
    return (
        f"nothing was erased: no stored trace {what if is_user else 'mentions this value. If one should, check'} "
        "that the key and configuration are the ones that masked the traces"
    )


def _note_the_rest_of_the_store(
    settings: Settings, store: Store, theirs: Filter, value: Value, is_user: bool, done: Erasure
) -> None:
    def others(chosen: Filter) -> int:
        return sum(each.trace_id not in erased for each in store.traces(chosen))

    erased = set(theirs.or_ids)
    if is_user and (count := others(replace(value, kept=KeyPatterns(())).filter(store))):
        done.not_reached.append(f"{counted(count, 'stored trace')} with this value in another field (use --mentions)")
    if count := others(Filter(mentions=(HASHED_CONTENT,))):
        done.not_reached.append(f"hashed content, in {counted(count, 'stored trace')}")
    if unsearched := under_other_keys(settings, store):
        missed, names = unsearched.total(), ", ".join(sorted(unsearched))
        done.not_reached.append(f"{counted(missed, 'stored trace')} masked with another key")
        if not PSEUDONYM.fullmatch(value.text):
            went = f"{done.stored} {'found' if done.is_dry else 'erased'}" if done.stored else "nothing was erased"
            done.failure = (
                f"{went}, and {missed} of the stored traces "
                f"could not be searched: another key masked them (fingerprint {names}). Run this with that key too. "
                "If it is lost, erase by the earlier pseudonym, or delete the store"
            )


def _left_by_masking(settings: Settings, is_user: bool) -> Iterator[str]:
    if is_user:
        return
    policies = settings.by_policy().values()
    operators = sorted({(type, each.type) for policy in policies for type, each in policy.mask.operators.items()})
    for type, operator in operators:
        if operator not in SEARCHABLE:
            yield f"{type} under the operator {operator}"
        elif operator == "encrypt":
            yield f"other spellings of an encrypted {type}"
    if any(policy.mask.keep_keys for policy in policies):
        yield "attributes in mask.keep_keys that have the value inside a longer text or with other punctuation"
    yield "what masking missed (see `remask`), parts of the value such as a first name, and the person's other values"


class _DeadLetterSearch:
    """Searches and erases the dead letters. A sidecar without a store may keep nothing else."""

    def __init__(self, spool: Database | None, value: Value, users: tuple[str, ...] | None) -> None:
        self._spool, self._value, self._users = spool, value, users

    def trace_ids(self) -> set[str]:
        return {trace_id(item) for item, around in self._items() if self._names_them(item, around)} - {""}

    def count(self, ids: set[str]) -> int:
        return sum(self._is_theirs(ids, item, around) for item, around in self._items())

    def remove(self, ids: set[str]) -> None:
        assert self._spool
        try:
            dead_letters.erase(self._spool, lambda item, around: self._is_theirs(ids, item, around))
        except sqlite3.DatabaseError as error:
            raise Failure(f"cannot erase from the dead letters ({error}); the store is unchanged") from None

    def left(self, had_other_keys: bool) -> Iterator[str]:
        if not self._spool:
            return
        if waiting := sum(items for place in ("held", "queue") for *_, items in self._spool.depth(place)):
            yield f"{counted(waiting, 'item')} still in the trace buffer or a queue (run this again once they are sent)"
        dead = sum(items for *_, items in self._spool.depth("dead"))
        if dead and had_other_keys:
            yield "dead letters that another key may have masked"
        if any(HASHED_CONTENT in mentions_in(item.SerializeToString()) for item, _ in self._items()):
            yield "hashed content among the dead letters"
        if (unreadable := dead - sum(1 for _ in self._items())) > 0:
            yield f"{counted(unreadable, 'damaged dead letter')}"

    def _items(self) -> Iterator[tuple[Any, dead_letters.Around]]:
        for _, batch, request in dead_letters.rows(self._spool) if self._spool else ():
            yield from dead_letters.items(SIGNALS[batch.signal], request) if request else ()

    def _is_theirs(self, ids: set[str], item: Any, around: dead_letters.Around) -> bool:
        return trace_id(item) in ids or self._names_them(item, around)

    def _names_them(self, item: Any, around: dead_letters.Around) -> bool:
        holders = [item, *around]
        if self._users is not None:
            return any(Attributes(each).text(USER_ID) in self._users for each in holders if hasattr(each, "attributes"))
        return self._value.is_in(b"".join(each.SerializeToString() for each in holders), holders)
