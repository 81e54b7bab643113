"""Every setting. Each section's model is in a file of its own."""

import re
from collections.abc import Mapping
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated, Any, Literal

import platformdirs
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PositiveFloat,
    PositiveInt,
    SecretStr,
    field_validator,
    model_validator,
)

from spansieve.config.assemble import AssembleSettings, MetricsSettings
from spansieve.config.detect import DetectSettings
from spansieve.config.mask import ContentSettings, MaskSettings
from spansieve.config.normalise import NormaliseSettings, Price
from spansieve.config.scores import JudgeSettings, Rule, ScoreSettings
from spansieve.config.section import Section
from spansieve.config.sidecar import AccessSettings, Address, Destination, LimitSettings, SpoolSettings, StoreSettings

Folder = Annotated[Path, AfterValidator(Path.expanduser)]

NameTier = Literal["fast", "off"]


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str | dict) else value


def _as_text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _as_patterns(match: object) -> dict[object, str]:
    if not isinstance(match, dict) or not match or not all(isinstance(each, str | int) for each in match.values()):
        raise ValueError("give resource attributes, each with one text, such as {service.name: 'billing-*'}")
    return {key: _as_text(pattern) for key, pattern in match.items()}


def _merged(outer: object, inner: object, levels: int) -> object:
    """A section keeps the keys, and a map the entries, that the policy leaves out. Anything else is replaced."""
    if levels and isinstance(outer, dict) and isinstance(inner, dict):
        return outer | {key: _merged(outer.get(key), value, levels - 1) for key, value in inner.items()}
    return inner


class Policy(Section):
    """What the pipeline does to a record."""

    # How names are found in free text: `fast` or `off`
    names: NameTier = "fast"
    content: ContentSettings = ContentSettings()
    detect: DetectSettings = DetectSettings()
    mask: MaskSettings = MaskSettings()

    normalise: NormaliseSettings = NormaliseSettings()
    prices: tuple[Price, ...] = ()
    scores: ScoreSettings = ScoreSettings()
    rules: tuple[Rule, ...] = ()


DEFAULT_POLICY = "default"


class NamedPolicy(Policy):
    name: str = Field(pattern=r"^[\w.-]{1,64}$")  # Becomes `spansieve.policy.name`
    # Resource attributes, all of which must be equal. `*` matches any text.
    match: Annotated[dict[str, str], BeforeValidator(_as_patterns)]

    def matches(self, resource: Mapping[str, object]) -> bool:
        return all(key in resource and _fits(resource[key], pattern) for key, pattern in self.match.items())


def _fits(value: object, pattern: str) -> bool:
    # Only the star is special: names may hold brackets and question marks.
    return fnmatchcase(_as_text(value), re.sub(r"([\[?])", r"[\1]", pattern))


class Settings(Policy):
    """What belongs to the process, beside the policy that the top level of the file gives."""

    grpc: Address = "127.0.0.1:4317"  # OTLP over gRPC. Port 0 takes a free one, which the log names.
    http: Address = "127.0.0.1:4318"  # OTLP over HTTP, and the routes of `admin`
    admin: Address | None = None  # `/healthz`, `/readyz` and `/metrics` alone
    workers: PositiveInt = 1  # Processes that mask, each with its own models and cache
    export: Annotated[tuple[Destination, ...], BeforeValidator(_as_list)] = ()  # Each is an address, or has these keys.
    # The spool, the store and the key: `~/.local/share/spansieve` on Linux
    data_dir: Folder = Field(default_factory=lambda: platformdirs.user_data_path("spansieve"))
    key: SecretStr | None = None  # Behind pseudonyms and hashes; 32 characters or more. Else made in `data_dir`.
    key_file: Path | None = None  # A file with that key

    # The first that matches a resource wins. It also takes `names`, `content`, `detect`, `mask`, `normalise`,
    # `prices`, `scores` and `rules`.
    policies: tuple[NamedPolicy, ...] = ()
    reload_seconds: PositiveFloat | None = None  # Look this often for a change in the configuration or its files

    judge: JudgeSettings | None = None
    assemble: AssembleSettings = AssembleSettings()
    metrics: MetricsSettings = MetricsSettings()

    access: AccessSettings = AccessSettings()
    limits: LimitSettings = LimitSettings()
    spool: SpoolSettings = SpoolSettings()
    store: StoreSettings = StoreSettings()

    @model_validator(mode="before")
    @classmethod
    def _policies_start_from_the_top_level(cls, values: Any) -> Any:
        if not isinstance(values, dict) or not isinstance(listed := values.get("policies"), list | tuple):
            return values
        top = {name: values[name] for name in Policy.model_fields if name in values}
        top = {name: each.model_dump() if isinstance(each, Section) else each for name, each in top.items()}
        if isinstance(top.get("content"), str):
            top["content"] = {"default": top["content"]}
        return values | {"policies": [_merged(top, policy, 3) for policy in listed]}

    @field_validator("policies")
    @classmethod
    def _names_differ(cls, policies: tuple[NamedPolicy, ...]) -> tuple[NamedPolicy, ...]:
        if len({DEFAULT_POLICY, *(each.name for each in policies)}) <= len(policies):
            raise ValueError(f"give each its own name; `{DEFAULT_POLICY}` is the top level's")
        return policies

    def by_policy(self) -> dict[str, Policy]:
        return {DEFAULT_POLICY: self} | {each.name: each for each in self.policies}


# What a running sidecar can take up. The rest needs a restart.
RELOADED = (*Policy.model_fields, "policies", "reload_seconds", "assemble", "access")
