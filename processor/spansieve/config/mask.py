"""Settings of masking: how personal values and conversation content are replaced."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, NonNegativeFloat, NonNegativeInt, model_validator

from spansieve.config.section import Section, Share

Mode = Literal["mask", "hash", "drop"]


class ContentSettings(Section):
    """The mode for each class of content. A class that is not set uses `default`."""

    default: Mode = "mask"  # The mode for every class that is not set below: `mask`, `hash` or `drop`.
    system: Mode | None = None  # The mode for system prompts, prompt templates and tool definitions.
    input: Mode | None = None  # The mode for user messages and retrieval queries.
    output: Mode | None = None  # The mode for the model's messages.
    tool_arguments: Mode | None = None  # The mode for tool arguments, both in tool spans and in messages.
    tool_results: Mode | None = None  # The mode for tool results, both in tool spans and in messages.
    # The mode for retrieved documents. Where an app pastes a document into a message, the message's mode applies.
    documents: Mode | None = None
    # `hide` applies `hash` and `drop` to non-LLM spans too. `mask` only masks those spans, except for their error texts
    # and any attributes that are known to hold content.
    other_spans: Literal["hide", "mask"] = "hide"
    # A share of traces, from 0 to 1, that is exempt from `hash` and `drop`. These traces keep their text, masked.
    masked_share: Share = 0
    shorthand = "default"


_PARAMETERS = {
    "replace": {"new_value"},
    "mask": {"masking_char", "chars_to_mask", "from_end"},
    "hash": {"hash_type"},
    "encrypt": {"key_file"},
}


class Operator(Section):
    """One of Presidio's operators, with Presidio's names for its parameters."""

    # How to replace values of the type `*`: `pseudonym`, `replace`, `redact`, `mask`, `hash`, `encrypt` or `keep`.
    type: Literal["pseudonym", "replace", "redact", "mask", "hash", "encrypt", "keep"]
    new_value: str = ""  # The text that `replace` writes. If it is empty, `replace` writes `<TYPE>`.
    masking_char: Annotated[str, Field(pattern=r'^[^<>"\\\s]$')] = "*"  # The character that `mask` writes.
    chars_to_mask: NonNegativeInt = 1_000_000  # The number of characters that `mask` overwrites.
    from_end: bool = False  # If true, `mask` counts from the end of the value instead of the start.
    hash_type: Literal["sha256", "sha512"] = "sha256"  # The algorithm that `hash` uses: `sha256` or `sha512`.
    key_file: Path | None = None  # The file with the key for `encrypt`, which has 16, 24 or 32 characters.
    shorthand = "type"

    @model_validator(mode="after")
    def _parameters_fit_the_type(self) -> "Operator":
        for name, field in Operator.model_fields.items():
            if name not in {"type", *_PARAMETERS.get(self.type, ())} and getattr(self, name) != field.default:
                raise ValueError(f"the operator {self.type} has no parameter {name}")
        if self.type == "encrypt" and self.key_file is None:
            raise ValueError("the operator encrypt needs key_file")
        return self


class MaskSettings(Section):
    operators: dict[str, Operator] = Field(default_factory=dict)  # The operator for each type of value.
    keep_keys: tuple[str, ...] = ()  # Attributes that are exported **unmasked**, in every mode. `*` matches any text.
    drop_keys: tuple[str, ...] = ()  # Attributes to remove, with their normalised copies. It overrides `keep_keys`.
    # A value with more bytes than this is cut short, never inside a personal value. A history loses its middle.
    value_bytes: Annotated[int, Field(ge=256)] = 1_000_000
    cache_mb: NonNegativeFloat = 64  # The size of each worker's masking cache, which all policies share.
