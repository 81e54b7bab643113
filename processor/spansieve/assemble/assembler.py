"""Assembly is a fold. Each flush assembles its spans together with the outlines of those that have left, so the
result does not depend on how a trace was cut. Only the new spans are exported."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from spansieve.assemble import (
    feedback,
    inherit,
    ledger,
    log_content,
    logged,
    outline,
    roles,
    run_checks,
    runs,
    severity,
    totals,
    tree,
    turns,
    usage,
)
from spansieve.assemble import state as memory
from spansieve.assemble.policies import MentionMarks, PolicyCosts, RunPolicies, kept_by_all
from spansieve.assemble.runs import Run
from spansieve.assemble.steps import Steps
from spansieve.assemble.trace_rules import TraceRules
from spansieve.assemble.tree import Node
from spansieve.checks.toolset import Toolsets
from spansieve.config.counters import Count, Counters
from spansieve.config.keys import Key
from spansieve.config.settings import Settings
from spansieve.mask.propagation.in_trace import AcrossSpans, most_valuable
from spansieve_model import Facts
from spansieve_model.facts import ValueFingerprint
from spansieve_model.signals import LOGS, TRACES, Request
from spansieve_semconv import attributes as attr

END_OF_TIME = 2**63 - 1


@dataclass(slots=True)
class Held:
    """What the trace buffer has of one trace, or of one session of a coding agent."""

    spans: Request
    facts: Mapping[bytes, Facts]  # by span id
    state: memory.State
    logs: Request = field(default_factory=lambda: LOGS.request())
    fingerprints: Collection[ValueFingerprint] = ()  # of the values that no span in `spans` has
    deferred: Request | None = None  # spans that go back into the buffer
    times_asked: int = 0  # how often the conversation has had this trace's request
    nodes: list[Node] = field(init=False)
    earlier: list[Node] = field(init=False)

    def __post_init__(self) -> None:
        self.nodes = tree.read_nodes(self.spans, self.facts)
        self.earlier = list(map(outline.recall, self.state.outlines))

    def goes_on(self) -> bool:
        """True if more spans are to be expected, although a root has come."""
        turns.place([*self.earlier, *self.nodes], self.logs, may_make_roots=False)
        return runs.goes_on(self.nodes, self.earlier)


class Assembled(NamedTuple):
    state: bytes
    open_until: int | None  # the latest start of a span whose run still waits for its root


class Assembler:
    def __init__(self, settings: Settings, counters: Counters, key: Key | None = None) -> None:
        """Without `key`, a value that was masked in one span is not masked in other spans, and failures get no id."""
        self._key = key
        self._across_spans = AcrossSpans(key, kept_by_all(settings), counters) if key else None
        self._settings = settings.assemble
        self._policies = RunPolicies(settings, counters)
        self._marks = MentionMarks(settings)
        self._counters = counters
        self._costs = PolicyCosts(settings)
        self._toolsets = Toolsets()

    def assemble(self, held: Held, since: int = 0) -> Assembled:
        """Change the spans and logs in place. `since` is when the spool was made; earlier spans went elsewhere."""
        with self._counting_errors():
            self._mask(held)
        state, open_until = held.state, None
        try:
            open_until = self._assemble(held, since)
        except Exception:  # spans that cannot be assembled must still be delivered, and their run gets no totals
            self._counters.add(Count.STAGE_ERRORS, "assemble")
            state.lost_until = open_until = max(state.lost_until, *(node.start for node in held.nodes), 0)
        with self._counting_errors():
            self._marks.put(held.spans)
        return Assembled(memory.save(state), open_until)

    def _mask(self, held: Held) -> None:
        found = {each for known in held.facts.values() for each in known.fingerprints}.union(held.fingerprints)
        held.state.fingerprints = sought = most_valuable(held.state.fingerprints, found)
        if self._across_spans and sought:
            # A span in which all the values were found has masked them already.
            everything, nodes = set(sought), [*held.nodes, *(node for node in held.earlier if node.has_texts)]
            unaware = [node for node in nodes if not everything.issubset(node.facts.fingerprints)]
            self._across_spans.mask([*(node.span for node in unaware), *LOGS.items(held.logs)], sought)
            for node in unaware:
                node.reread()

    def _assemble(self, held: Held, since: int) -> int | None:
        state = held.state
        new = feedback.fold(held.spans, held.nodes, held.earlier)
        for node in new:
            if node.span.events:
                feedback.apply(node, self._settings.score_ranges)
        log_content.copy(held.logs, new)
        turns.place(nodes := [*held.earlier, *new], held.logs, may_make_roots=True)
        outlines = {node: outline.of(node) for node in nodes}
        roles.apply(nodes)
        nodes = tree.link(nodes)
        logged.join(nodes, self._costs)
        roles.check_arguments(nodes, self._toolsets)
        sole_records = usage.count_once(nodes, self._costs)
        found = runs.split(nodes)
        for run in turns.may_go_on(found):
            run.is_whole = False
        every = [(run, *self._policies.of(run)) for run in found]
        for run, rules, _ in every:
            if root := run.root:
                run.is_whole &= root.start > state.lost_until and not root.start < since <= root.end
            if not all(node.released for node in run.nodes):
                with self._counting_errors():
                    self._assemble_run(run, rules, held)
        inherit.add_prompt_to_late_scores(nodes)
        for node in sole_records:
            usage.move_last(node)
        ledger.settle(nodes)
        texts = partial(outline.texts, max_bytes=self._policies.text_bytes, of_tools=self._policies.read_tool_texts)
        memory.remember(state, found, outlines, texts)
        for run, _, dropped in every:
            for node in run.nodes if dropped else ():
                node.take([key for key in node.keys("") if key in dropped])
        if removed := {node.id for node in new if node.is_removed}:
            TRACES.remove(held.spans, lambda span: span.span_id in removed)
        waiting = (node.start for run in found if not run.root and run.has_work for node in run.nodes)
        return max(waiting, default=None)

    def _assemble_run(self, run: Run, rules: TraceRules, held: Held) -> None:
        state = held.state
        inherit.pass_down(run)
        has_lost_steps = not run.root or run.root.start <= state.lost_until
        Steps(run, self._settings, state.lost_steps if has_lost_steps else 0).walk()
        run_checks.apply(run, held.times_asked)
        if run.root and not run.root.released:
            rules.apply(run, run.root)
            totals.write_root(run, run.root)
            severity.write(run, run.root, self._key)
        elif run.has_work:
            for node in run.nodes:
                if not node.is_evaluation_span:  # a late score does not make the totals incomplete
                    node.put(attr.SPANSIEVE_TRACE_INCOMPLETE, True)

    @contextmanager
    def _counting_errors(self) -> Iterator[None]:
        try:
            yield
        except Exception:
            self._counters.add(Count.STAGE_ERRORS, "assemble")
