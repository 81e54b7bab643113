"""One file for each family of libraries. It holds all of their keys, event names and span names."""

import re
from collections.abc import Iterable
from importlib import import_module

from spansieve.normalise.dialects import gen_ai, standard
from spansieve.normalise.mapping import Dialect, Use

# If two dialects have a value for the same standard key, the earlier dialect wins.
_FILES = """openinference openllmetry langsmith langfuse vercel pydantic_ai logfire mlflow google_adk strands openlit
    beeai livekit pipecat spring_ai litellm botocore vllm mcp langgraph claude_code codex gemini_cli"""
NAMES: dict[Dialect, str] = {import_module(f"{__name__}.{name}").DIALECT: name for name in _FILES.split()}
DIALECTS = tuple(NAMES)
SHARED = gen_ai.DIALECT  # applied last, to every LLM span and log
NAMES[SHARED] = "gen_ai"
ALL = (standard.DIALECT, SHARED, *DIALECTS)


def names(*uses: Use) -> tuple[str, ...]:
    """The keys or names that any dialect lists for these uses, in the order of `ALL`."""
    return tuple(dict.fromkeys(name for use in uses for each in ALL for name in each.names.get(use, "").split()))


def pattern(lists: Iterable[str], flags: int = 0) -> re.Pattern[str]:
    """Compiles lists of key patterns into one expression. `Dialect` describes their syntax."""
    either = "|".join(key for keys in lists for key in keys.split())
    return re.compile(either.replace(".", r"\.").replace("*", ".+").replace("#", r"\d+"), flags)
