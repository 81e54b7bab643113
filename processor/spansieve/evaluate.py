"""The Python API for datasets, experiments and comparisons."""

from spansieve.config.errors import Failure
from spansieve.tools.experiments.comparison import Change, Comparison, Measure, compare
from spansieve.tools.experiments.dataset import Case, read_dataset
from spansieve.tools.experiments.experiment import run_experiment
from spansieve.tools.experiments.runs import Run

__all__ = ["Case", "Change", "Comparison", "Failure", "Measure", "Run", "compare", "read_dataset", "run_experiment"]
