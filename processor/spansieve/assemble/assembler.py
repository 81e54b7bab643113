"""Runs the steps of assembly, in order, on the spans that the trace buffer flushes."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from msgspec.structs import replace
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from spansieve.assemble import feedback, inherit, roles, run_checks, runs, steps, totals, tree, usage
from spansieve.assemble import state as memory
from spansieve.assemble.logged import LoggedCalls
from spansieve.assemble.policies import MentionMarks, PolicyCosts, RunPolicies, kept_by_all
from spansieve.assemble.trace_rules import TraceRules
from spansieve.checks.toolset import Toolsets
from spansieve.config.counters import Count, Counters
from spansieve.config.keys import Key
from spansieve.config.settings import Settings
from spansieve.mask.propagation.in_trace import AcrossSpans
from spansieve_model import Facts, Kind
from spansieve_model.signals import TRACES
from spansieve_semconv import attributes as attr


class Assembler:
    def __init__(self, settings: Settings, counters: Counters, key: Key | None = None) -> None:
        """Without `key`, a value that was masked in one span is not masked in the trace's other spans."""
        self._across_spans = AcrossSpans(key, kept_by_all(settings), counters) if key else None
        self._settings = settings.assemble
        self._policies = RunPolicies(settings, counters)
        self._marks = MentionMarks(settings)
        self._counters = counters
        self._costs = PolicyCosts(settings)
        self._logged = LoggedCalls(self._costs)
        self._toolsets = Toolsets()

    def assemble(self, request: ExportTraceServiceRequest, facts: Mapping[bytes, Facts], state: bytes | None) -> bytes:
        """Change one trace's spans in place. Returns the `state` to pass in with the trace's next flush."""
        known = memory.load(state)
        with self._counting_errors():
            if self._across_spans:
                known.fingerprints = self._across_spans.mask(TRACES.items(request), facts, known.fingerprints)
        with self._counting_errors():
            of_llm = {id: replace(each, fingerprints=[]) for id, each in facts.items() if each.kind is not Kind.NOT_LLM}
            self._assemble(request, of_llm, known)
        with self._counting_errors():
            self._marks.put(request)
        return memory.save(known)

    def _assemble(self, request: ExportTraceServiceRequest, facts: Mapping[bytes, Facts], known: memory.State) -> None:
        nodes = self._logged.fold(request, feedback.fold(request, tree.read_nodes(request, facts), known))
        roles.apply(nodes)
        nodes = tree.link(nodes)
        roles.check_arguments(nodes, self._toolsets)
        for node in nodes:
            if node.span.events:
                feedback.apply(node, self._settings.score_ranges)
        sole_records = usage.count_once(nodes, known, self._costs)
        parts = [(part, *self._policies.of(part)) for part in runs.split(nodes, known)]
        for part, rules, _ in parts:
            with self._counting_errors():
                self._assemble_run(part, rules)
        with self._counting_errors():
            inherit.add_prompt_to_late_scores(nodes, known)
            for node in sole_records:
                usage.move_last(node)
        for part, _, dropped in parts:
            for node in part.nodes if dropped else ():
                node.take([key for key in node.keys("") if key in dropped])

    def _assemble_run(self, part: runs.RunSpans, rules: TraceRules) -> None:
        inherit.pass_down(part)
        steps.walk(part, self._settings)
        run_checks.apply(part)
        totals.add_up(part)
        rules.apply(part)
        if part.root:
            totals.write_root(part, part.root)
        elif part.run.has_work:
            for node in part.nodes:
                if not node.is_evaluation_span:  # a late score does not make the totals incomplete
                    node.put(attr.SPANSIEVE_TRACE_INCOMPLETE, True)

    @contextmanager
    def _counting_errors(self) -> Iterator[None]:
        try:
            yield
        except Exception:  # spans that cannot be assembled must still be delivered
            self._counters.add(Count.STAGE_ERRORS, "assemble")
