"""Settings from flags, SPANSIEVE_* variables and a YAML file, in that order of precedence."""

import difflib
import os
import re
import typing
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from spansieve.config.errors import UsageError
from spansieve.config.settings import Settings

PREFIX = "SPANSIEVE_"
CONFIG_VARIABLE = f"{PREFIX}CONFIG"
# Kubernetes gives every pod such variables for a Service whose name starts with "spansieve".
_SERVICE_LINK = re.compile(r"(^|_)(SERVICE_(HOST|PORT)|PORT)($|_)")
# The OpenTelemetry Collector's syntax: ${env:NAME}, ${NAME} and ${env:NAME:-default}. `$${` is a literal `${`.
_REFERENCE = re.compile(r"\$\$\{|\$\{(?:(?P<source>[a-z]\w*):(?!-))?(?P<name>[^{}]*?)(?::-(?P<default>[^{}]*))?\}")
# An empty value here would silently switch a protection off or generate a new key, so it is an error.
_NEVER_EMPTY = ("key", "key_file", "access.token", "access.token_file", "access.client_ca_file", "access.cert_file")


def config_file(given: Path | None) -> Path | None:
    return given or (Path(named) if (named := os.environ.get(CONFIG_VARIABLE)) else None)


def load_settings(config: Path | None = None, **flags: object) -> Settings:
    """A flag whose value is None or an empty list counts as not given."""
    values = _read_file(file) if (file := config_file(config)) else {}
    hidden = _content_by_address(values)
    for path, value in _variables():
        _set(values, path, value)
    hidden |= _content_by_address(values)
    values |= {name: value for name, value in flags.items() if value not in (None, [])}
    if hidden and isinstance(export := values.get("export"), list):  # Naming an address again must not reveal more.
        values["export"] = [
            {"to": to, **hidden.get(to.rstrip("/"), {})} if isinstance(to, str) else to for to in export
        ]
    for name in _NEVER_EMPTY:
        section, _, key = name.rpartition(".")
        holder = values.get(section) if section else values
        if isinstance(holder, dict) and holder.get(key, ...) in (None, ""):
            raise UsageError(f"`{name}` is empty: give it a value, or remove it")
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        # Pydantic's own text repeats the input, which may be a secret.
        problems = "\n".join(f"  {_describe(problem)}" for problem in error.errors())
        raise UsageError(f"the configuration is not valid:\n{problems}") from None


def _content_by_address(values: dict[str, Any]) -> dict[str, dict[str, object]]:
    listed = export if isinstance(export := values.get("export"), list) else [export]
    own = (each for each in listed if isinstance(each, dict) and "content" in each)
    return {str(each.get("to")).rstrip("/"): {"content": each["content"]} for each in own}


class _Loader(yaml.SafeLoader):
    """Refuses duplicate keys, of which PyYAML would keep the last, and reads `off` as a string instead of False."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise yaml.MarkedYAMLError(problem=f"`{key.value}` is given twice", problem_mark=key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)

    def construct_word_or_bool(self, node: yaml.ScalarNode) -> bool | str:
        return {"true": True, "false": False}.get(node.value.lower(), str(node.value))


_Loader.add_constructor("tag:yaml.org,2002:bool", _Loader.construct_word_or_bool)


def _read_file(path: Path) -> dict[str, Any]:
    try:
        values = yaml.load(path.read_bytes(), _Loader)
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise UsageError(f"{path}, line {line}: {error.problem}") from None
    except yaml.YAMLError:
        raise UsageError(f"{path} is not UTF-8 text; save it as UTF-8") from None
    if not isinstance(values, dict | None):
        raise UsageError(f"{path} must hold `key: value` lines")
    # A section whose lines are all commented out is null.
    return {key: _expanded(value) for key, value in (values or {}).items() if value is not None or key in _NEVER_EMPTY}


def _expanded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _expanded(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_expanded(each) for each in value]
    return _REFERENCE.sub(_look_up, value) if isinstance(value, str) else value


def _look_up(reference: re.Match[str]) -> str:
    source, name, default = reference.group("source", "name", "default")
    if name is None:
        return "${"
    if source not in (None, "env"):
        raise UsageError(f"${{{source}:...}} is not supported: use ${{env:NAME}}, or a setting that ends in `_file`")
    if not source and not name.isidentifier():  # It is not a variable, but something like `${2}` in a regex.
        return reference[0]
    if (value := os.environ.get(name) or default) is None:
        raise UsageError(f"the configuration refers to the variable {name}, which is not set or empty")
    return str(value)


def _variables() -> Iterator[tuple[list[str], object]]:
    for name, text in sorted(os.environ.items()):
        setting = name.removeprefix(PREFIX)
        if setting == name or name == CONFIG_VARIABLE or _SERVICE_LINK.search(setting):
            continue
        path = setting.lower().split("__")
        is_secret = path[-1] in ("key", "token")
        if not text and not is_secret:  # An empty secret is reported as an error later.
            continue
        if _REFERENCE.fullmatch(text):  # The program that set the variable did not expand it.
            text = _expanded(text)
        if text.startswith(("[", "{")) and not text.startswith("[:") and not is_secret:
            try:
                yield path, yaml.load(text, _Loader)
            except yaml.YAMLError:
                raise UsageError(f"{name} starts like a JSON list or object, but is not one") from None
        else:
            yield path, [part.strip() for part in text.split(",")] if path == ["export"] else text


def _set(values: dict[str, Any], path: list[str], value: object) -> None:
    for part in path[:-1]:
        section = values.get(part)
        if not isinstance(section, dict):
            values[part] = {"default": section} if part == "content" and section else {}
        values = values[part]
    values[path[-1]] = value


def _describe(problem: ErrorDetails) -> str:
    where = ".".join(map(str, problem["loc"]))
    if problem["type"] != "extra_forbidden":
        return f"{where}: {problem['msg'].removeprefix('Value error, ')}"
    model: type[BaseModel] = Settings
    for part in problem["loc"][:-1]:
        if part in model.model_fields:
            model = next(_models_in(model.model_fields[str(part)].annotation), model)
    nearest = difflib.get_close_matches(str(problem["loc"][-1]).lower(), model.model_fields, n=1, cutoff=0.7)
    variable = PREFIX + where.upper().replace(".", "__")
    where = f"the variable {variable}" if variable in os.environ else where
    return f"{where}: unknown key" + (f"; did you mean `{nearest[0]}`?" if nearest else "")


def _models_in(annotation: object) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in typing.get_args(annotation):
        yield from _models_in(argument)
