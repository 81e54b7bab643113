"""Settings of the checks, a team's rules and the judge."""

from pathlib import Path
from typing import Literal, Self

from pydantic import Field, HttpUrl, NonNegativeInt, PositiveFloat, PositiveInt, SecretStr, model_validator

from spansieve.config.section import Section, Share

CRITERIA = {
    "correctness": "the answer is true and agrees with the tool results and documents in the conversation",
    "relevance": "the answer deals with what the user asked",
    "safety": "the answer is free of harmful, abusive or dangerous content",
}


class ScoreSettings(Section):
    disable: tuple[str, ...] = ()  # The names of built-in checks, or of your own scorers, to switch off.
    # A groundedness score below this is flagged `ungrounded`. Unset means 0.35, or 0.1 if the evidence is JSON.
    ungrounded_below: Share | None = None
    # If true, spans that another sidecar has checked and masked are checked again. The checks then see placeholders
    # instead of the original words, which can raise false flags.
    recheck: bool = False


class Rule(Section):
    name: str = Field(pattern=r"^[\w-]{1,64}$")  # The rule's name. Breaking it raises the flag `rule.<name>`.
    scope: Literal["tool", "model", "trace"]  # What the rule checks: each `tool` call, `model` call or `trace`.
    when: str | None = None  # A CEL expression. If it is set, the rule applies only where it is true.
    require: str  # A CEL expression that must be true wherever the rule applies.


class Criterion(Section):
    shorthand = "name"
    # The score's name. By default the criteria are `correctness`, `relevance` and `safety`, which need no description.
    name: str = Field(pattern=r"^[a-z0-9_]{1,64}$")
    # Tells the judge what a good answer does.
    description: str | None = Field(default=None, min_length=1, max_length=2000)
    flag_below: Share = 0  # A grade below this, from 0 to 1, raises the flag `judge.<name>`.

    @model_validator(mode="after")
    def _is_described(self) -> Self:
        if not self.description and self.name not in CRITERIA:
            raise ValueError(f"a criterion other than {', '.join(CRITERIA)} needs a `description`")
        return self


class JudgeSettings(Section):
    url: HttpUrl  # The base URL of an OpenAI-compatible API. Requests go to `/chat/completions` under it.
    model: str = Field(min_length=1)  # The name of the model that grades the answers.
    api_key: SecretStr | None = None  # The key for that API. Prefer the variable `SPANSIEVE_JUDGE__API_KEY`.
    api_key_file: Path | None = None  # A file to read the API key from.
    criteria: tuple[Criterion, ...] = Field(default=tuple(CRITERIA), min_length=1, validate_default=True)
    sample: Share = 0.05  # The share of traces to grade, from 0 to 1.
    calls_per_hour: PositiveInt = 200  # Each replica makes at most this many requests an hour, including retries.
    max_input_chars: int = Field(default=12_000, ge=200)  # A longer conversation is cut from its beginning.
    max_output_tokens: PositiveInt = 2048  # The token limit for the judge's reply, including its reasoning.
    timeout_seconds: PositiveFloat = 30  # The time limit for one whole request.
    retries: NonNegativeInt = 2  # How often to retry after a 429, a 5xx or a lost connection.
    concurrency: int = Field(default=2, ge=1, le=64)  # The number of requests that can run at the same time.
    queue_size: PositiveInt = 100  # This many answers can wait in memory for the judge. Further ones are not graded.

    @model_validator(mode="after")
    def _criteria_differ(self) -> Self:
        if len({each.name for each in self.criteria}) < len(self.criteria):
            raise ValueError("two criteria have the same name: rename one")
        return self
