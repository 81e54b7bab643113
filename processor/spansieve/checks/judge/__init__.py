"""An optional LLM judge. It sees only masked text, and runs in background threads so that it delays no span."""

from spansieve.checks.judge.judge import Judge

__all__ = ["Judge"]
