"""Settings of the normalise and price stages."""

from typing import Annotated

from pydantic import Field

from spansieve.config.section import Section

Dollars = Annotated[float, Field(ge=0, le=1e9, allow_inf_nan=False)]


class NormaliseSettings(Section):
    drop_source: bool = False  # If true, a library's own attribute is removed once standard ones hold all its data.


class Price(Section):
    """A team's own price for a model, in US dollars for a million tokens."""

    model: str = Field(min_length=1)  # The model's name, or a pattern with `*` and `?`.
    provider: str | None = None  # If set, the price applies only to calls with this `gen_ai.provider.name`.
    input: Dollars  # The price of a million input tokens.
    output: Dollars = 0  # The price of a million output tokens.
    cache_read: Dollars | None = None  # The price of a million tokens read from the cache. Unset means `input`.
    cache_write: Dollars | None = None  # The price of a million tokens written to the cache. Unset means `input`.
