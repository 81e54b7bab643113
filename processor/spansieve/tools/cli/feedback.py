from typing import Annotated

import typer

from spansieve.config.errors import Failure, UsageError
from spansieve.config.settings import Settings
from spansieve.tools.cli.options import with_settings
from spansieve.tools.cli.output import remark
from spansieve.tools.cli.selection import filled_store, find_trace
from spansieve.tools.experiments.evaluators import checked_name

_WORDS = {"up": 1.0, "down": 0.0, "yes": 1.0, "no": 0.0, "true": 1.0, "false": 0.0}


@with_settings("names")
def feedback(
    settings: Settings,
    trace_id: Annotated[str, typer.Argument(metavar="TRACE_ID", help="Score this trace. A prefix of its id will do.")],
    name: Annotated[str, typer.Argument(metavar="NAME", help="Give the score this name, such as helpful.")],
    value: Annotated[str, typer.Argument(metavar="VALUE", help="Give a number from 0 to 1, or up or down.")],
    comment: Annotated[str | None, typer.Option(metavar="TEXT", help="Add a comment, which is stored masked.")] = None,
) -> None:
    """Give a stored trace a score of your own.

    Example: spansieve feedback 4296745fbe2c helpful down
    """
    name, score = checked_name("a score's name", name).lower(), _score(value)
    with filled_store(settings) as store:
        summary = find_trace(store, trace_id)
        if comment:
            from spansieve.config.keys import load_key
            from spansieve.pipeline.pipeline import Pipeline
            from spansieve_semconv.attributes import GEN_AI_EVALUATION_EXPLANATION

            pipeline = Pipeline(settings, load_key(settings))
            comment = pipeline.mask_attribute(GEN_AI_EVALUATION_EXPLANATION, comment)
        if not store.add_feedback(summary.trace_id, name, score, comment):
            raise Failure("the trace has just been removed from the store")
    remark(f"Kept {name} = {score:g} with trace {summary.trace_id}.")


def _score(text: str) -> float:
    word = text.strip().lower()
    try:
        score = _WORDS[word] if word in _WORDS else float(word)
    except ValueError:
        score = -1
    if not 0 <= score <= 1:
        raise UsageError("VALUE is a number from 0 to 1, such as 0.8, or up or down")
    return score
