import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from spansieve.config.errors import Failure, UsageError
from spansieve.config.load import load_settings
from spansieve.config.settings import DEFAULT_POLICY, Settings
from spansieve.tools.cli import options
from spansieve.tools.cli.options import Files, existing, with_settings
from spansieve.tools.cli.output import Json, print_json, print_tables, remark
from spansieve.tools.importers.files import name_of, read_requests
from spansieve.tools.importers.texts import read_labelled, read_texts
from spansieve.tools.progress import progress
from spansieve.tools.scan import measure as measuring
from spansieve.tools.scan.sample import TextSample
from spansieve.tools.scan.scan import Scan, described, without
from spansieve.tools.scan.trial import FAILED, MaskingTrial, other_changes
from spansieve_exporters.console.text import counted

ShowValues = Annotated[bool, typer.Option("--show-values", help="Also print the personal values.")]
Against = Annotated[
    Path | None,
    typer.Option("--against", metavar="OTHER.yaml", help="Show only what this other configuration would change."),
]
PolicyName = Annotated[str | None, typer.Option("--policy", metavar="NAME", help="Mask plain texts by this policy.")]


@with_settings()
def scan(
    settings: Settings,
    files: Files = None,
    jsonl: Annotated[
        bool, typer.Option("--jsonl", help='Read {"text": ...} lines instead of OTLP, and print findings as JSON.')
    ] = False,
    show_values: ShowValues = False,
    explain: Annotated[
        bool, typer.Option("--explain", help="With --jsonl, name each finding's rule, and list what was suppressed.")
    ] = False,
    against: Against = None,
    sample_file: Annotated[
        Path | None, typer.Option("--sample", metavar="FILE", help="Write raw texts here, to label for `measure`.")
    ] = None,
    sample_size: Annotated[int, typer.Option(min=1, max=10**6, metavar="N", help="Put N texts in the sample.")] = 200,
    policy: PolicyName = None,
    content: options.Content = None,
    names: options.Names = None,
) -> None:
    """Show where personal data is in saved OTLP or in plain texts, and which recogniser found it.

    Example: spansieve scan saved.json --sample to-label.jsonl
    """
    if policy and not jsonl:
        raise UsageError("--policy needs --jsonl: in saved OTLP, each resource's attributes choose its policy")
    if explain and (against or not jsonl):
        raise UsageError(
            "--explain needs --jsonl, and does not go with --against. To get texts from OTLP, use --sample"
        )
    paths, sample = existing(files), TextSample(sample_file, sample_size) if sample_file else None
    other = MaskingTrial(load_settings(against, names=names, content=content)) if against else None
    trial = MaskingTrial(settings)
    if jsonl:
        failures = _scan_texts(paths, trial, other, policy or DEFAULT_POLICY, sample, show_values, explain)
    else:
        failures = _scan_otlp(paths, Scan(trial, other, sample, show_values))
    _remark_on(failures)
    if sample:
        remark(
            f"Wrote {counted(sample.write(trial), 'raw text')} to {sample_file}. Correct their values, then measure."
        )


def _scan_otlp(paths: list[Path], found: Scan) -> int:
    with progress("Records") as advance:
        for signal, request in (each for path in paths for each in read_requests(path)):
            found.add(signal, request)
            advance(signal.count(request))
    print_tables(*found.tables())
    typer.echo(found.summary())
    for each in found.remarks:
        remark(each)
    return found.failures


def _scan_texts(
    paths: list[Path],
    trial: MaskingTrial,
    other: MaskingTrial | None,
    policy: str,
    sample: TextSample | None,
    show_values: bool,
    explain: bool,
) -> int:
    _start(trial, other, policy)
    failures = 0
    with progress("Texts", wanted=not sys.stdout.isatty()) as advance:
        for path, (number, text) in ((file, each) for file in paths for each in read_texts(file)):
            hits = trial.hits(text, policy)
            after = other.hits(text, policy) if other else hits
            failed = any(each.type == FAILED for each in (*hits, *after))
            line: dict[str, Any] = {"findings": described(text, hits, show_values, explain)}
            if explain and not failed:
                left = trial.suppressed(text, policy)
                line["suppressed"] = [
                    each | ({"value": text[each["start"] : each["end"]]} if show_values else {}) for each in left
                ]
            if other:
                changes = {"added": without(after, hits), "removed": without(hits, after)}
                line = {name: described(text, each, show_values) for name, each in changes.items()}
                line = {"file": name_of(path), "line": number} | line if any(line.values()) else {}
            if line:  # JSON's ASCII escapes keep a value's control characters from reaching the terminal
                print(json.dumps(line | {"failed": True} if failed else line))
            if sample:
                sample.offer(text, policy)
            failures += failed
            advance(1)
    return failures


@with_settings()
def measure(
    settings: Settings,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Read the labelled texts from this JSON Lines file.")],
    min_recall: Annotated[
        float | None, typer.Option(min=0, max=1, metavar="SHARE", help="Fail if any type's recall is below SHARE.")
    ] = None,
    max_false_hits: Annotated[
        float | None,
        typer.Option(min=0, max=1, metavar="SHARE", help="Fail if more than SHARE of any type's findings are false."),
    ] = None,
    show_values: ShowValues = False,
    against: Against = None,
    policy: PolicyName = None,
    names: options.Names = None,
    as_json: Json = False,
) -> None:
    """Measure recall and false positives on your own labelled texts, and list the mistakes.

    Each line is like {"text": "Hi Ana", "values": [{"value": "Ana", "type": "PERSON"}]}, or has a list "spans" of
    objects with "start", "end" and "type". If a limit is not met, the exit status is 1.

    Example: spansieve measure labelled.jsonl --min-recall 0.95
    """
    if not (rows := list(read_labelled(*existing([file])))):
        raise Failure(f"{name_of(file)} holds no text")
    other = MaskingTrial(load_settings(against, names=names)) if against else None
    trial, policy = MaskingTrial(settings), policy or DEFAULT_POLICY
    _start(trial, other, policy)
    sides = [(each, measuring.Measurement()) for each in (trial, other) if each]
    with progress("Texts") as advance:
        for row in rows:
            for each, measured in sides:
                measured.add(row, each.hits(row.text, policy))
            advance(1)
    result = sides[-1][1]
    lines = measuring.lines(result, sides[0][1] if other else None, show_values)
    if as_json:
        print_json(lines)
    else:
        print_tables(*measuring.tables(lines))
    if not lines:
        remark("The misses and false positives are the same." if other else "No value is labelled, and none was found.")
    _remark_on(result.failures)
    if shortfalls := list(result.shortfalls(min_recall, max_false_hits)):
        raise Failure("; ".join(shortfalls))


def _start(trial: MaskingTrial, other: MaskingTrial | None, policy: str) -> None:
    for each in filter(None, (trial, other)):
        each.check(policy)
    if other:
        for change in other_changes(trial, policy, other, policy):
            remark(f"Policy {policy}: {change}.")
    elif (mode := trial.policies[policy].content.default) != "mask":
        remark(f"With content: {mode}, conversation text is replaced whole, whatever was found in it.")


def _remark_on(failures: int) -> None:
    if failures:
        remark(
            f"Masking failed on {counted(failures, 'text')}, which the sidecar would replace with <{FAILED}>. "
            "One of your recognisers may have raised an exception, or a pattern may have timed out."
        )
