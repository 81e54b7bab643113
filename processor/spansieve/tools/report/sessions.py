"""Shows a conversation turn by turn. Each turn is one trace."""

import re
from dataclasses import dataclass

from spansieve.tools.report.tables import Table, listed_scores, percent
from spansieve.tools.store.store import Store
from spansieve_exporters.console.text import Line, counted, dollars, duration
from spansieve_exporters.console.tree import labelled
from spansieve_model import Kind, Record
from spansieve_model.json_values import as_shown
from spansieve_model.kind import CALLS
from spansieve_model.record import in_tree_order
from spansieve_model.summary import Summary, moment
from spansieve_semconv import attributes as attr

NO_AGENT = "(no agent)"
_ERROR = re.compile("error|exception|fail|denied|not found", re.IGNORECASE)


@dataclass(slots=True)
class Share:
    """The time, tokens and cost of an agent's own calls. A sub-agent's calls count for the sub-agent only."""

    seconds: float = 0
    tokens: int = 0
    cost_usd: float | None = None

    def add(self, other: "Share") -> None:
        self.seconds += other.seconds
        self.tokens += other.tokens
        if other.cost_usd is not None:
            self.cost_usd = (self.cost_usd or 0) + other.cost_usd


def agent_shares(spans: list[Record]) -> dict[str, Share]:
    shares: dict[str, Share] = {}
    agents: dict[bytes | None, str] = {}
    for span, _, _ in in_tree_order(spans):
        agent = agents[span.id] = (
            span.subject if span.counts_as is Kind.AGENT else agents.get(span.parent_id)
        ) or NO_AGENT
        if span.counts_as is Kind.MODEL or any(span.tokens):
            shares.setdefault(agent, Share()).add(Share(span.seconds, sum(span.tokens), span.cost))
    return shares


def last_error(spans: list[Record]) -> str | None:
    """The turn's last failure, with the name of what failed. A tool may have failed without its span saying so."""
    from spansieve.normalise import dialects, mapping  # on first use, so that commands start fast

    failed = [span for span in spans if span.failed or span.scores.get("tool_result") == 0]
    if not (worst := max(failed, key=lambda span: (span.counts_as in CALLS, span.end), default=None)):
        return None
    # A framework may have recorded the message on a span below the call's.
    messages = (span.span.status.message for span in failed if worst.id in (span.id, span.parent_id))
    logged = map(worst.text, dialects.names(mapping.Use.ERROR_MESSAGE))
    lines = as_shown(worst.get(attr.GEN_AI_TOOL_CALL_RESULT) or "").strip().splitlines()
    said = [line for line in lines if _ERROR.search(line)] or lines or [worst.text(attr.ERROR_TYPE)]
    why = next(filter(None, (*messages, *logged)), "") or said[-1]
    return ": ".join(filter(None, (worst.subject or worst.span.name, why)))


def portions(shares: dict[str, Share]) -> dict[str, float]:
    """Each agent's part of the cost, or of the tokens if an agent has no priced call. Largest first."""
    by_cost = all(share.cost_usd for share in shares.values())
    amounts = {name: (share.cost_usd or 0) if by_cost else share.tokens for name, share in shares.items()}
    whole = sum(amounts.values()) or 1
    return {name: amount / whole for name, amount in sorted(amounts.items(), key=lambda item: -item[1])}


def turn_lines(
    store: Store, number: int, turn: Summary, said: dict[str, str | None], shares: dict[str, Share], full: bool
) -> list[Line]:
    facts = [f"{moment(turn.start):%Y-%m-%d %H:%M:%S}", duration(turn.seconds), counted(turn.steps, "step")]
    facts += [dollars(turn.cost, turn.unpriced), f"trace {store.short_id(turn.trace_id)}"]
    agents = ", ".join(f"{name} {percent(part)}" for name, part in portions(shares).items())
    details = [
        ("user", said["input"], ""),
        ("answer", said["output"], ""),
        ("error", said["error"], "red"),
        ("agents", agents if len(shares) > 1 else None, ""),
        ("score", listed_scores(store.scores(turn.trace_id)), "green"),
        ("flag", ", ".join(turn.flags), "bold red"),
    ]
    lines: list[Line] = [[(f"Turn {number}  ", "bold"), (" · ".join(facts), "dim")]]
    for caption, text, style in details:
        lines += labelled("  ", caption, text, style, full) if text else []
    return [*lines, []]


def totals_of(turns: list[Summary], totals: dict[str, Share]) -> tuple[Line, Table]:
    costs = [turn.cost for turn in turns if turn.cost is not None]
    cost = dollars(sum(costs) if costs else None, sum(turn.unpriced for turn in turns))
    facts = [counted(len(turns), "turn"), duration(sum(turn.seconds for turn in turns)), cost]
    heading = [(f"Session {turns[0].session}  ", "bold"), (" · ".join(facts), "dim")]
    parts = portions(totals)
    rows = [
        [name, duration(share.seconds), f"{share.tokens:,}", dollars(share.cost_usd), percent(parts[name])]
        for name, share in totals.items()
    ]
    return heading, (Table("", ["agent", ">model time", ">tokens", ">cost", ">share"], rows))
