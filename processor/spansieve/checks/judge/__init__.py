"""An optional LLM judge. It sees masked text only and runs beside the main path."""

from spansieve.checks.judge.judge import Judge

__all__ = ["Judge"]
