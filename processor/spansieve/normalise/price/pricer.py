"""Gives each model call its cost."""

from collections.abc import Sequence

from spansieve.config.normalise import Price
from spansieve.normalise.price.cost import Costs
from spansieve_model import Kind, Record
from spansieve_semconv import attributes as attr


class Pricer:
    def __init__(self, prices: Sequence[Price]) -> None:
        self._costs = Costs(prices)
        self._costs.load()

    def __call__(self, record: Record) -> None:
        if record.kind is Kind.MODEL and attr.SPANSIEVE_TWIN not in record:
            self._costs.put(record)
