"""Finds a model's rates in the team's own list, or else in the list bundled with genai-prices. Nothing is fetched."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from functools import lru_cache

from genai_prices.data_snapshot import find_provider_by_id, get_snapshot
from genai_prices.types import ModelInfo, Provider, TieredPrices

from spansieve.config.normalise import Price
from spansieve.normalise.dialects import names
from spansieve.normalise.mapping import Use
from spansieve_model import Record
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import CostSource

_LONGEST_NAME = 256
_MOST_MODELS = 1024
_PROVIDER_IDS = {
    "azure.ai.openai": "azure",
    "azure.ai.inference": "azure",
    "gcp.gen_ai": "google",
    "x_ai": "x-ai",
    "fireworks_ai": "fireworks",
}
# A model that runs on the team's own machines does not cost what its maker charges.
_SELF_HOSTED = frozenset({"ollama", "ollama_chat", "vllm", "hosted_vllm", "llama_cpp", "lmstudio", "lm_studio"})
_TIER_KEYS = names(Use.SERVICE_TIER)
_NAMES = (attr.GEN_AI_PROVIDER_NAME, attr.GEN_AI_RESPONSE_MODEL, attr.GEN_AI_REQUEST_MODEL)
# A client's or router's option, which is not part of the model's name: "[1m]", ":nitro", " (high)".
_OPTION = re.compile(r" ?(\[\w+\]|\(\w+\)|:(nitro|floor|online|thinking|latest))$")

# Rates in US dollars, under the names that genai-prices uses, such as `input_mtok` for a million input tokens.
Rates = dict[str, float]


class PriceList:
    def __init__(self, own: Sequence[Price]) -> None:
        self._own = own
        self._providers = get_snapshot().providers
        # The look-up in genai-prices caches every name for ever, so odd names in spans would make it grow.
        self._find = lru_cache(_MOST_MODELS)(self._search)

    def rates(self, record: Record, input_tokens: int) -> tuple[Rates, CostSource] | None:
        found = self._find(*(_name(record.get(key)) for key in _NAMES))
        if isinstance(found, Price):
            own = {name: getattr(found, name) for name in ("input", "output", "cache_read", "cache_write")}
            return {f"{name}_mtok": rate for name, rate in own.items() if rate is not None}, CostSource.PRICES
        rates = _listed_rates(*found, record, input_tokens) if found else {}
        # A model without an input rate is billed in a unit that spans do not count.
        return (rates, CostSource.LIST) if "input_mtok" in rates else None

    def _search(self, provider: str, *models: str) -> Price | tuple[Provider, ModelInfo] | None:
        sent = tuple(filter(None, models))
        models = tuple(_OPTION.sub("", model) for model in sent)
        for price in self._own:
            for_provider = price.provider is None or price.provider.lower() == provider
            if for_provider and any(fnmatchcase(model, price.model.lower()) for model in (*sent, *models)):
                return price
        if provider in _SELF_HOSTED:
            return None
        return next(filter(None, (self._listed(provider, model) for model in models)), None)

    def _listed(self, provider: str, model: str) -> tuple[Provider, ModelInfo] | None:
        """Ask the named provider, then one that prefixes the model, then the model's maker.

        The provider's name is unreliable: it may be a framework's, or "openai" for any compatible endpoint.
        """
        prefix, _, bare = model.rpartition("/")
        candidates = [(self._provider(provider), model), (self._provider(provider), bare)]
        candidates.append((self._provider(prefix.partition("/")[0]), bare))
        if not prefix or candidates[-1][0] or prefix == "models":
            candidates += [(each, bare) for each in self._providers if _makes(each, bare)]
        for seller, name in candidates:
            if seller and (info := seller.find_model(name, all_providers=self._providers)):
                return seller, info
        return None

    def _provider(self, name: str) -> Provider | None:
        return find_provider_by_id(self._providers, _PROVIDER_IDS.get(name, name)) if name else None


def _makes(provider: Provider, model: str) -> bool:
    return provider.model_match is not None and provider.model_match.is_match(model)


def _name(value: object) -> str:
    return value.lower() if isinstance(value, str) and len(value) <= _LONGEST_NAME else ""


def _listed_rates(provider: Provider, model: ModelInfo, record: Record, input_tokens: int) -> Rates:
    """We sum the rates ourselves, because the sum in genai-prices would take half of the time spent on a span."""
    tier = _name(next((record.get(key) for key in _TIER_KEYS if key in record), None))
    is_own = bool(tier) and any(model is each for each in provider.models)  # a reseller has no such tiers
    when = datetime.fromtimestamp(record.start_time // 10**9, UTC)
    rates = {}
    for name, price in vars(model.get_prices(when, {"service_tier": tier} if is_own else None)).items():
        if isinstance(price, TieredPrices):  # a long prompt raises the price of every token
            price = next((each.price for each in reversed(price.tiers) if input_tokens > each.start), price.base)
        if price is not None and name.endswith(("_mtok", "_kcount")):
            rates[name] = float(price)
    return rates
