"""The public interface for a team's own scorers."""

from spansieve.checks.call import Call
from spansieve.checks.verdict import Verdict

__all__ = ["Call", "Verdict"]
