import logging
from dataclasses import asdict
from itertools import groupby

import typer

from spansieve.config import logs
from spansieve.config.settings import Settings
from spansieve.tools.cli.options import Files, existing, with_settings
from spansieve.tools.cli.output import Json, print_json, print_tables, remark
from spansieve.tools.importers.files import read_requests
from spansieve.tools.progress import progress
from spansieve.tools.report.tables import Table


@with_settings("names")
def doctor(settings: Settings, files: Files = None, as_json: Json = False) -> None:
    """Show which libraries wrote your saved traces, what is missing from the traces, and how to fix that.

    Example: spansieve doctor traces.jsonl logs.jsonl
    """
    from spansieve.server.in_process import InProcess
    from spansieve.tools.doctor.examine import Examination

    files = existing(files)
    logs.set_up(logging.WARNING)
    seen = Examination(settings)
    with InProcess(settings) as batch, progress("Records") as advance:
        for signal, request in (each for path in files for each in read_requests(path)):
            advance(signal.count(request))
            seen.before(signal, request)
            batch.add(signal, request)
        for signal, request in batch.results():
            seen.after(signal, request)
        summary = batch.summary()
    remark(" ".join(summary.split()))
    findings, dialects = seen.findings(), dict(seen.dialects.most_common())
    if as_json:  # Users' scripts read the fix under the key "mend".
        listed = [{"mend" if key == "fix" else key: value for key, value in asdict(each).items()} for each in findings]
        print_json([seen.totals | {"dialects": dialects, "findings": listed}])
        return
    tables = [
        Table("Read", ["", ">count"], [[name.replace("_", " "), f"{n:,}"] for name, n in seen.totals.items()]),
        Table("Dialects", ["dialect", ">records"], [[name, f"{n:,}"] for name, n in dialects.items()]),
    ]
    for (what, fix), group in groupby(findings, lambda each: (each.what, each.fix)):
        rows = [[each.where or "-", f"{each.count:,}", each.trace_id] for each in group]
        tables.append(Table(what, ["where", ">count", "example trace"], rows, fix))
    print_tables(*tables)
    if not findings:
        advice = "No model call was found: docs/guides/first-trace.md says how to set up the app."
        typer.echo("\nNothing to fix." if seen.totals["model_calls"] else f"\n{advice}")
