"""One file for each family of libraries: how its keys are translated, and what masking should know of them."""

from importlib import import_module

from spansieve.normalise.dialects import gen_ai, standard
from spansieve.normalise.mapping import Dialect
from spansieve.normalise.mapping import Holds as Holds

# Where two give the same key, the earlier one wins.
_FILES = """openinference openllmetry langsmith langfuse vercel pydantic_ai logfire mlflow google_adk strands openlit
    spring_ai litellm botocore vllm mcp langgraph claude_code codex gemini_cli"""
NAMES: dict[Dialect, str] = {import_module(f"{__name__}.{name}").DIALECT: name for name in _FILES.split()}
DIALECTS = tuple(NAMES)
SHARED = gen_ai.DIALECT  # applied last, to every LLM span and log
STANDARD = standard.DIALECT
NAMES[SHARED] = "gen_ai"
