"""The settings that assembly takes from each policy. The pipeline has written the policy's name on each LLM span."""

from itertools import repeat

from spansieve.assemble.runs import Run
from spansieve.assemble.totals import MAX_TEXT_BYTES
from spansieve.assemble.trace_rules import MAX_REMEMBERED_BYTES, TraceRules
from spansieve.config.counters import Counters
from spansieve.config.settings import DEFAULT_POLICY, Settings
from spansieve.normalise.price.cost import Costs
from spansieve_model import Record, mentions
from spansieve_model.key_patterns import KeyPatterns
from spansieve_model.kind import WORK
from spansieve_model.signals import Request
from spansieve_semconv.attributes import SPANSIEVE_POLICY_NAME


class RunPolicies:
    """A run has the policy of its calls. If a reload has removed that policy, the top-level settings apply."""

    def __init__(self, settings: Settings, counters: Counters) -> None:
        self._by_name = {
            name: (TraceRules(policy.rules, counters), KeyPatterns(policy.mask.drop_keys))
            for name, policy in settings.by_policy().items()
        }
        rules = [each for each, _ in self._by_name.values()]
        # How much of the spans' texts to remember until their root comes.
        self.text_bytes = MAX_REMEMBERED_BYTES if any(each.read_text for each in rules) else MAX_TEXT_BYTES
        self.read_tool_texts = any(each.read_calls for each in rules)

    def of(self, run: Run) -> tuple[TraceRules, KeyPatterns]:
        """Return the run's trace rules, and the attribute keys to drop from its spans."""
        named = (node.text(SPANSIEVE_POLICY_NAME) for node in run.nodes if node.kind in WORK)
        return self._by_name.get(next(named, "")) or self._by_name[DEFAULT_POLICY]


class PolicyCosts(Costs):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings.prices)
        self._others = {each.name: Costs(each.prices) for each in settings.policies if each.prices != settings.prices}

    def put(self, record: Record) -> None:
        Costs.put(self._others.get(record.text(SPANSIEVE_POLICY_NAME), self), record)


class MentionMarks:
    """Adds the `spansieve.mention.*` attributes. A span that names no policy gets them only if no policy drops them."""

    def __init__(self, settings: Settings) -> None:
        policies = settings.by_policy()
        self._wanting = {name for name, each in policies.items() if not mentions.are_dropped(each.mask.drop_keys)}
        self._all_want = len(self._wanting) == len(policies)

    def put(self, request: Request) -> None:
        spans = Record.spans_of(request)
        named = (span.text(SPANSIEVE_POLICY_NAME) in self._wanting for span in spans)
        mentions.mark(request, repeat(True) if self._all_want else named)


def kept_by_all(settings: Settings) -> KeyPatterns:
    """The `keep_keys` common to all policies. Masking across spans uses these, as non-LLM spans name no policy."""
    policies = settings.policies
    return KeyPatterns([key for key in settings.mask.keep_keys if all(key in each.mask.keep_keys for each in policies)])
