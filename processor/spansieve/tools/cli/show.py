from dataclasses import asdict
from typing import Annotated

import typer

from spansieve.config.errors import Failure, UsageError
from spansieve.config.settings import Settings
from spansieve.tools.cli.options import with_settings
from spansieve.tools.cli.output import Json, print_json, print_lines, print_tables
from spansieve.tools.cli.selection import filled_store, find_trace
from spansieve.tools.report.sessions import Share, agent_shares, last_error, totals_of, turn_lines
from spansieve.tools.report.traces import described, described_span
from spansieve.tools.store.filters import Filter
from spansieve.tools.store.store import Store
from spansieve_exporters.console.tree import trace_lines
from spansieve_model.messages import trace_answer, trace_question
from spansieve_model.record import in_tree_order
from spansieve_model.summary import Summary, moment


@with_settings()
def show(
    settings: Settings,
    wanted: Annotated[str, typer.Argument(metavar="ID", help="Show this trace. A prefix of its id will do.")],
    session: Annotated[
        bool, typer.Option("--session", help="Show a whole conversation. ID names the conversation or a trace in it.")
    ] = False,
    full: Annotated[bool, typer.Option("--full", help="Show every span, and do not shorten texts.")] = False,
    as_json: Json = False,
) -> None:
    """Show one trace as a tree, with the reason for each flag.

    Example: spansieve show 4296745fbe2c --full
    """
    with filled_store(settings) as store:
        store.database.execute("BEGIN")  # read from one snapshot, so that no trace expires half-way
        if session:
            _show_session(store, _turns(store, wanted), full, as_json)
        else:
            _show_trace(store, find_trace(store, wanted), full, as_json)


def _show_trace(store: Store, summary: Summary, full: bool, as_json: bool) -> None:
    store.log("read", "show", trace_id=summary.trace_id)
    spans, feedback = store.spans(summary.trace_id), store.feedback(summary.trace_id)
    if as_json:
        tree = [described_span(span) for span, _, _ in in_tree_order(spans)]
        given = [asdict(each) | {"at": moment(each.at).isoformat(timespec="seconds")} for each in feedback]
        print_json([described(store, summary) | {"feedback": given, "tree": tree}])
        return
    print_lines(trace_lines(spans, full=full))
    print_lines(
        [(f"feedback {each.name} {each.value:g}", "green"), (f" ({each.who}) ", "dim"), (each.comment or "", "")]
        for each in feedback
    )


def _turns(store: Store, wanted: str) -> list[Summary]:
    turns = list(store.traces(Filter(session=wanted)))
    if not turns:
        try:
            session = find_trace(store, wanted).session
        except Failure:
            raise Failure(
                "this id matches neither a stored session nor exactly one trace; `spansieve traces` lists both"
            ) from None
        if session is None:
            raise UsageError("that trace has no gen_ai.conversation.id, so it is not part of a session")
        turns = list(store.traces(Filter(session=session)))
    return turns[::-1]


def _show_session(store: Store, turns: list[Summary], full: bool, as_json: bool) -> None:
    store.log("read", "show --session", trace_id=turns[0].trace_id, traces=len(turns))
    totals: dict[str, Share] = {}
    for number, turn in enumerate(turns, 1):
        spans = store.spans(turn.trace_id)
        shares = agent_shares(spans)
        said = {"input": trace_question(spans), "output": trace_answer(spans), "error": last_error(spans)}
        if as_json:
            agents = {name: asdict(share) for name, share in shares.items()}
            print_json([{"turn": number} | described(store, turn) | said | {"agents": agents}])
        else:
            print_lines(turn_lines(store, number, turn, said, shares, full))
        for name, share in shares.items():
            totals.setdefault(name, Share()).add(share)
    if not as_json:
        heading, table = totals_of(turns, totals)
        print_lines([heading])
        print_tables(table)
