"""Name recall and masking speed in six languages, compared with stock Presidio: `python bench/languages.py DATA`.

DATA and the scoring are as in accuracy.py. Speed is bytes masked per CPU second, relative to English. It is measured
on each set's texts, joined into messages of about 500 bytes that the masker has not seen before.
"""

import os
import secrets
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

os.environ["TLDEXTRACT_PUBLIC_SUFFIX_LIST_URLS"] = ""  # before Presidio is imported, or it fetches the list

import typer
from threadpoolctl import threadpool_limits

from accuracy import Row, Score, TextRange, by_spansieve, print_table, read_set
from spansieve.config.counters import Counters
from spansieve.config.keys import Key
from spansieve.config.load import load_settings
from spansieve.detect.detector import Detector
from spansieve.detect.finding import PERSON
from spansieve.mask.masker import Masker

ENGLISH = "en_ewt"
SETS = ("ja_stockmark", "zh_gsd", "de_germeval", "es_meddocan", "fr_europeana", "pt_bosque")
MESSAGE_BYTES, WARM_UP = 500, 20


def by_stock(models: Path, code: str, rows: list[Row]) -> Iterator[list[TextRange]]:
    """Presidio with its default settings, given the language and that language's spaCy model."""
    from presidio_analyzer import AnalyzerEngine
    from presidio_analyzer.nlp_engine import SpacyNlpEngine

    if not (model := next(models.glob(f"**/{code}_core_*_md-*/config.cfg"), None)):
        raise typer.BadParameter(f"{models} holds no md model for {code}")
    engine = SpacyNlpEngine([{"lang_code": code, "model_name": str(model.parent)}])
    analyzer = AnalyzerEngine(nlp_engine=engine, supported_languages=[code])
    for [each] in rows:
        yield [(result.start, result.end, result.entity_type) for result in analyzer.analyze(each.text, code)]


def scored(rows: list[Row], found: Iterator[list[TextRange]]) -> Score:
    score = Score()
    for [each], ranges in zip(rows, found, strict=True):
        score.add(each, ranges)
    return score


def speed(masker: Masker, rows: list[Row]) -> float:
    messages = [""]
    for line in (line for [each] in rows for line in each.text.splitlines()):
        if len(messages[-1].encode()) >= MESSAGE_BYTES:
            messages.append("")
        messages[-1] += line + "\n"
    for message in messages[:WARM_UP]:
        masker.mask_text(message)
    start = time.process_time()
    for message in messages[WARM_UP:]:
        masker.mask_text(message)
    return len("".join(messages[WARM_UP:]).encode()) / (time.process_time() - start)


def main(
    data: Annotated[Path, typer.Argument(exists=True, file_okay=False, help="The folder with pii/.")],
    models: Annotated[Path | None, typer.Option(exists=True, help="The folder with spaCy's md models.")] = None,
) -> None:
    threadpool_limits(1)
    sets = {name: read_set(data / f"pii/{name}.jsonl") for name in (ENGLISH, *SETS)}
    settings = load_settings(None, names="fast")
    masker = Masker(settings, Key(secrets.token_hex(32)), Counters(), Detector(settings))
    speeds = {name: speed(masker, rows) for name, rows in sets.items()}
    print_table(
        ["Set", "Speed, English = 1"], ([f"`{name}`", f"{speeds[name] / speeds[ENGLISH]:.2f}"] for name in SETS)
    )
    lines = []
    for name in SETS:
        scores = [scored(sets[name], by_spansieve(sets[name]))]
        if models:
            scores.append(scored(sets[name], by_stock(models, name[:2], sets[name])))
        recalls = [each.recall(PERSON) for each in scores]
        lines.append([f"`{name}`", str(scores[0].values[PERSON]), *recalls, *map(Score.over_masking, scores)])
    stock = ["Stock"] if models else []
    print_table(["Set", "Names", "Recall", *stock, "Over-masking", *stock], lines)


if __name__ == "__main__":
    typer.run(main)
