"""Finds a model's rates in the team's own list, or else in the list bundled with genai-prices. Nothing is fetched."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import NamedTuple

from genai_prices.data_snapshot import find_provider_by_id, get_snapshot
from genai_prices.types import ModelInfo, Provider, TieredPrices

from spansieve.config.normalise import Price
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
# The list does not say who makes an embedding model. These providers list only their own.
_EMBEDDING_MAKERS = ("openai", "cohere", "aws", "perplexity")
_STANDARD_TIERS = frozenset({"", "default", "standard", "standard_only", "normal", "on_demand"})
_NAMES = (attr.GEN_AI_PROVIDER_NAME, attr.GEN_AI_RESPONSE_MODEL, attr.GEN_AI_REQUEST_MODEL)
# A client's or router's option, which is not part of the model's name: "[1m]", ":nitro", " (high)".
_OPTION = re.compile(r" ?(\[\w+\]|\(\w+\)|:(nitro|floor|online|thinking|latest))$")

# Rates in US dollars, under the names that genai-prices uses, such as `input_mtok` for a million input tokens.
Rates = dict[str, float]


class Quote(NamedTuple):
    rates: Rates
    source: CostSource
    lacks_tier: bool = False  # the call had a tier that the list has no rates for, so these are the standard ones


class PriceList:
    def __init__(self, own: Sequence[Price]) -> None:
        self._own = own
        self._providers = get_snapshot().providers
        # The look-up in genai-prices caches every name for ever, so odd names in spans would make it grow.
        self._find = lru_cache(_MOST_MODELS)(self._search)

    def quote(self, record: Record, input_tokens: int) -> Quote | None:
        found = self._find(*(_name(record.get(key)) for key in _NAMES))
        if isinstance(found, Price):
            own = {name: getattr(found, name) for name in ("input", "output", "cache_read", "cache_write")}
            return Quote({f"{name}_mtok": rate for name, rate in own.items() if rate is not None}, CostSource.PRICES)
        if not found or record.get(attr.SPANSIEVE_COST_SELF_HOSTED) is True:
            return None
        quote = _listed_quote(*found, record, input_tokens)
        # A model without an input rate is billed in a unit that spans do not count.
        return quote if "input_mtok" in quote.rates else None

    def _search(self, provider: str, *models: str) -> Price | tuple[Provider, ModelInfo] | None:
        sent = tuple(filter(None, models))
        models = tuple(_OPTION.sub("", model) for model in sent)
        for price in self._own:
            for_provider = price.provider is None or price.provider.lower() == provider
            if for_provider and any(fnmatchcase(model, price.model.lower()) for model in (*sent, *models)):
                return price
        if provider in _SELF_HOSTED or any(model.partition("/")[0] in _SELF_HOSTED for model in models):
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
            candidates += [(self._provider(each), bare) for each in _EMBEDDING_MAKERS if "embed" in bare]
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


def _tiers(record: Record) -> dict[str, str]:
    """The conditions under which the list has other rates. What was served counts, or else what was asked for."""
    tier = record.text(attr.SPANSIEVE_COST_RESPONSE_SERVICE_TIER) or record.text(
        attr.SPANSIEVE_COST_REQUEST_SERVICE_TIER
    )
    speed = record.text(attr.SPANSIEVE_COST_RESPONSE_SPEED) or record.text(attr.SPANSIEVE_COST_REQUEST_SPEED)
    named = {"processing" if tier == "batch" else "service_tier": tier, "speed": speed}
    return {condition: value for condition, value in named.items() if value not in _STANDARD_TIERS}


def _listed_quote(provider: Provider, model: ModelInfo, record: Record, input_tokens: int) -> Quote:
    """We sum the rates ourselves, because the sum in genai-prices would take half of the time spent on a span."""
    tiers = _tiers(record)
    is_own = bool(tiers) and any(model is each for each in provider.models)  # a reseller has no such tiers
    when = datetime.fromtimestamp(record.start_time // 10**9, UTC)
    prices = vars(model.get_prices(when, tiers if is_own else None))
    rates = {}
    for name, price in prices.items():
        if isinstance(price, TieredPrices):  # a long prompt raises the price of every token
            price = next((each.price for each in reversed(price.tiers) if input_tokens > each.start), price.base)
        if price is not None and name.endswith(("_mtok", "_kcount")):
            rates[name] = float(price)
    return Quote(rates, CostSource.LIST, bool(tiers) and prices == vars(model.get_prices(when)))
