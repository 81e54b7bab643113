"""The top level of the settings, and the named policies that override parts of it."""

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
    """Merge a policy over the top level. Sections and maps are merged key by key; other values are replaced."""
    if levels and isinstance(outer, dict) and isinstance(inner, dict):
        return outer | {key: _merged(outer.get(key), value, levels - 1) for key, value in inner.items()}
    return inner


class Policy(Section):
    """The settings that decide how a record is processed. They can differ between services."""

    names: NameTier = "fast"  # `fast` finds people's names in free text with the built-in taggers; `off` does not.
    content: ContentSettings = ContentSettings()
    detect: DetectSettings = DetectSettings()
    mask: MaskSettings = MaskSettings()

    normalise: NormaliseSettings = NormaliseSettings()
    prices: tuple[Price, ...] = ()
    scores: ScoreSettings = ScoreSettings()
    rules: tuple[Rule, ...] = ()


DEFAULT_POLICY = "default"


class NamedPolicy(Policy):
    name: str = Field(pattern=r"^[\w.-]{1,64}$")  # The policy's name, which spans get as `spansieve.policy.name`.
    # The resource attributes that select the policy. All of them must match, and `*` in a value matches any text.
    match: Annotated[dict[str, str], BeforeValidator(_as_patterns)]

    def matches(self, resource: Mapping[str, object]) -> bool:
        return all(key in resource and _fits(resource[key], pattern) for key, pattern in self.match.items())


def _fits(value: object, pattern: str) -> bool:
    # Only the star is special: names may hold brackets and question marks.
    return fnmatchcase(_as_text(value), re.sub(r"([\[?])", r"[\1]", pattern))


class Settings(Policy):
    """All settings: those of the process, and the default policy."""

    grpc: Address = "127.0.0.1:4317"  # The address that receives OTLP over gRPC. Port 0 picks a free port and logs it.
    http: Address = "127.0.0.1:4318"  # The address that receives OTLP over HTTP. It also serves the routes of `admin`.
    # An extra address for only `/healthz`, `/readyz` and `/metrics`, with no TLS. `/metrics` needs `access.token`.
    admin: Address | None = None
    workers: PositiveInt = 1  # The number of processes that mask. Each has its own models and cache.
    export: Annotated[tuple[Destination, ...], BeforeValidator(_as_list)] = ()
    # The directory for the spool and the store. On Linux the default is `~/.local/share/spansieve`.
    data_dir: Folder = Field(default_factory=lambda: platformdirs.user_data_path("spansieve"))
    # The secret for pseudonyms and hashes. It needs 32 characters or more, 10 of them different. Without one, a key is
    # generated in `~/.config/spansieve`.
    key: SecretStr | None = None
    key_file: Path | None = None  # A file to read the key from, if `key` is not set.

    policies: tuple[NamedPolicy, ...] = ()
    reload_seconds: PositiveFloat | None = None  # How often to look for changes to reload. Unset means only on SIGHUP.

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
            raise ValueError(f"give each policy its own name; `{DEFAULT_POLICY}` is reserved for the top level")
        return policies

    def by_policy(self) -> dict[str, Policy]:
        return {DEFAULT_POLICY: self} | {each.name: each for each in self.policies}


# The settings that a running sidecar can reload. The others need a restart.
RELOADED = (*Policy.model_fields, "policies", "reload_seconds", "assemble", "access")
