"""What was masked in the stored traces, and what was erased: counts, and never a value."""

from collections import Counter, defaultdict
from dataclasses import asdict, dataclass
from datetime import UTC, datetime

from spansieve.tools.store import audit
from spansieve.tools.store.attributes import NONE, path
from spansieve.tools.store.filters import Filter
from spansieve.tools.store.store import Store
from spansieve_model.summary import moment
from spansieve_semconv import attributes as attr

_KEYS = (attr.SPANSIEVE_POLICY_NAME, attr.SPANSIEVE_PII_TYPES, attr.SPANSIEVE_PII_UNREAD, attr.SPANSIEVE_PII_COUNT)


@dataclass(frozen=True, slots=True)
class Masked:
    """A span records its types and one total, so for a type `values` counts the distinct pseudonyms instead."""

    group: str
    spans: int
    values: int | None


@dataclass(frozen=True, slots=True)
class Erased:
    when: str
    who: str
    traces: int
    dead_letters: int


@dataclass(frozen=True, slots=True)
class Masking:
    by: dict[str, list[Masked]]  # by type, service and policy, and by the script of text that could not be read
    unmaskable_traces: int  # in which a text was replaced whole, because masking it failed
    erased: list[Erased]

    def as_json(self) -> list[dict[str, object]]:
        lines = [{"by": f"masked-{name}"} | asdict(each) for name, groups in self.by.items() for each in groups]
        lines += [{"by": "unmaskable", "traces": self.unmaskable_traces}] * bool(self.unmaskable_traces)
        return lines + [{"by": "erased"} | asdict(each) for each in self.erased]


def masking(store: Store, chosen: Filter) -> Masking:
    """This covers traces without an LLM span too. Of the filter, only the times apply to erasures."""
    run, (where, given) = store.database.execute, chosen.where()
    run("DROP TABLE IF EXISTS temp.covered")
    run("CREATE TEMP TABLE covered (trace INTEGER PRIMARY KEY)")
    run(f"INSERT INTO covered SELECT id FROM traces WHERE {where}", given)
    spans: dict[str, Counter[str]] = {by: Counter() for by in ("type", "service", "policy", "unread")}
    values: dict[str, Counter[str]] = defaultdict(Counter)
    for service, policy, types, unread, each, count in run(
        f"SELECT json_extract(r.body, ?){', json_extract(a.body, ?)' * len(_KEYS)}, sum(a.spans)"
        " FROM attributes a CROSS JOIN attributes r ON r.id = a.resource WHERE instr(a.body, '\"spansieve.pii.')"
        " AND +a.trace IN covered GROUP BY 1, 2, 3, 4, 5",
        [path(key) for key in (attr.SERVICE_NAME, *_KEYS)],
    ):
        for by, listed in (("type", types), ("unread", unread)):
            spans[by].update(dict.fromkeys(listed.split(",") if listed else (), count))
        for by, name in (("service", service), ("policy", policy)) if each and each.isdecimal() else ():
            spans[by][name or NONE] += count
            values[by][name or NONE] += count * int(each)
    if list(spans["policy"]) == [NONE]:  # spans name their policy only if there are several
        spans["policy"], values["policy"] = (Counter(default=each["policy"][NONE]) for each in (spans, values))
    query = "SELECT type, count(DISTINCT digest) FROM mentions WHERE +trace IN covered AND digest != '' GROUP BY type"
    values["type"].update(dict(run(query)))
    [(unmaskable,)] = run("SELECT count(*) FROM labels WHERE name = 'unmaskable' AND +trace IN covered")
    since, until = moment(chosen.since or 0), moment(chosen.until) if chosen.until else datetime.now(UTC)
    erased = [
        Erased(entry["when"], entry["who"], entry["what"].get("traces", 0), entry["what"].get("dead_letters", 0))
        for entry in audit.entries(store.data_dir)
        if entry["action"] == "erase" and since.isoformat() <= entry["when"] <= until.isoformat()
    ]
    rows = {by: [Masked(name, n, values[by].get(name)) for name, n in spans[by].most_common()] for by in spans}
    return Masking(rows, unmaskable, erased)
