"""Computes a call's cost. The price stage does so first, and assembly again if other spans add a model or counts."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from spansieve.config.normalise import Price
from spansieve_model import Record
from spansieve_model.record import MEDIA_TOKENS
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import CostSource

if TYPE_CHECKING:
    from spansieve.normalise.price.price_list import PriceList, Rates

COST_KEYS = (attr.SPANSIEVE_COST_USD, attr.SPANSIEVE_COST_SOURCE, attr.SPANSIEVE_COST_ASSUMES_NO_CACHE)
_READ, _WRITE = attr.GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS, attr.GEN_AI_USAGE_CACHE_WRITE_INPUT_TOKENS
_HOUR = attr.SPANSIEVE_COST_CACHE_WRITE_1H_TOKENS
_TOKENS = (attr.GEN_AI_USAGE_INPUT_TOKENS, attr.GEN_AI_USAGE_OUTPUT_TOKENS, _READ, _WRITE)
_FEES = {
    attr.SPANSIEVE_COST_WEB_SEARCHES: "web_searches_kcount",
    attr.SPANSIEVE_COST_FILE_SEARCHES: "storage_searches_kcount",
}
# Every attribute that can change a call's cost, besides its model and provider.
PRICED_BY = (
    *(*_TOKENS, attr.GEN_AI_USAGE_REASONING_OUTPUT_TOKENS, _HOUR, *_FEES),
    *(key for keys in MEDIA_TOKENS.values() for key in keys),
    *(attr.SPANSIEVE_COST_REQUEST_SERVICE_TIER, attr.SPANSIEVE_COST_RESPONSE_SERVICE_TIER),
    *(attr.SPANSIEVE_COST_REQUEST_SPEED, attr.SPANSIEVE_COST_RESPONSE_SPEED),
    *(attr.SPANSIEVE_COST_REPORTED_USD, attr.SPANSIEVE_COST_BILLED_USD, attr.SPANSIEVE_COST_SELF_HOSTED),
)


class Costs:
    def __init__(self, prices: Sequence[Price]) -> None:
        self._prices = prices
        self._list: PriceList | None = None

    def load(self) -> "PriceList":
        """Loads the price list on first use, because loading takes a second and assembly seldom needs the list."""
        if self._list is None:
            from spansieve.normalise.price.price_list import PriceList

            self._list = PriceList(self._prices)
        return self._list

    def put(self, record: Record) -> None:
        """Sets the cost and its source, unless the record already has a cost."""
        if attr.SPANSIEVE_COST_USD in record:
            return
        if record.get(attr.SPANSIEVE_COST_SOURCE) == CostSource.RESPONSE_CACHE:
            record.put(attr.SPANSIEVE_COST_USD, 0.0)
            return
        sent, written, cache_read, cache_write = tokens = [record.get(key) if key in record else 0 for key in _TOKENS]
        are_counts = all(type(count) is int and count >= 0 for count in tokens)
        can_price = are_counts and (sent or written) and cache_read + cache_write <= sent
        rates, source, lacks_tier = (self.load().quote(record, sent) if can_price else None) or ({}, None, False)
        no_cache = "cache_read_mtok" in rates and _READ not in record and _WRITE not in record
        no_lifetime = "cache_write_1h_mtok" in rates and cache_write and _HOUR not in record
        no_fee = any(key in record and rate not in rates for key, rate in _FEES.items())
        is_uncertain = source is None or no_cache or no_lifetime or no_fee or lacks_tier
        # A provider or gateway sees fees and discounts that no span shows. An SDK only has a list of its own.
        estimate = record.number(attr.SPANSIEVE_COST_REPORTED_USD) if is_uncertain else None
        reported = record.number(attr.SPANSIEVE_COST_BILLED_USD) or estimate
        if reported and source is not CostSource.PRICES:  # the team's own price has its discount
            record.put(attr.SPANSIEVE_COST_USD, round(float(reported), 12))
            record.put(attr.SPANSIEVE_COST_SOURCE, CostSource.REPORTED.value)
        elif source:
            record.put(attr.SPANSIEVE_COST_USD, _sum(record, rates, *tokens))
            record.put(attr.SPANSIEVE_COST_SOURCE, source.value)
            record.put(attr.SPANSIEVE_COST_ASSUMES_NO_CACHE, no_cache or None)


def _sum(record: Record, rates: "Rates", sent: int, written: int, cache_read: int, cache_write: int) -> float:
    """Tokens without a rate of their own, such as cached or audio tokens, cost the general input or output rate."""
    fresh = sent - cache_read - cache_write
    fresh_rate, output_rate = rates["input_mtok"], rates.get("output_mtok", 0)
    read_rate, write_rate = rates.get("cache_read_mtok", fresh_rate), rates.get("cache_write_mtok", fresh_rate)
    dollars = fresh * fresh_rate + written * output_rate + cache_read * read_rate + cache_write * write_rate
    dollars += min(record.number(_HOUR) or 0, cache_write) * (rates.get("cache_write_1h_mtok", write_rate) - write_rate)
    for medium, keys in MEDIA_TOKENS.items():
        its_input, its_cached, its_output = (int(record.number(key) or 0) for key in keys)
        its_cached = min(max(its_cached, its_input - fresh), cache_read)  # any excess over `fresh` was cached
        its_fresh, its_output = min(max(its_input - its_cached, 0), fresh), min(its_output, written)
        dollars += its_fresh * (rates.get(f"input_{medium}_mtok", fresh_rate) - fresh_rate)
        dollars += its_cached * (rates.get(f"cache_{medium}_read_mtok", read_rate) - read_rate)
        dollars += its_output * (rates.get(f"output_{medium}_mtok", output_rate) - output_rate)
        fresh, cache_read, written = fresh - its_fresh, cache_read - its_cached, written - its_output
    fees = rates.get("requests_kcount", 0) + sum(
        (record.number(key) or 0) * rates.get(rate, 0) for key, rate in _FEES.items()
    )
    return round(dollars / 1e6 + fees / 1000, 12)
