"""A trace as lines for a terminal. Span text is never read as markup, and its control characters are spelled out."""

from collections.abc import Iterator, Sequence

from spansieve_exporters.console.text import EXCERPT_LENGTH, Line, counted, dollars, duration, excerpt
from spansieve_model import Kind, Record
from spansieve_model import messages as content
from spansieve_model.json_values import as_shown
from spansieve_model.record import in_tree_order, parents_first
from spansieve_model.summary import Summary, moment
from spansieve_semconv import attributes as keys

_BAR = 16
_MAX_INDENT = 24
_MOST_ORDINARY = 40  # With more spans of the app's own than this, they would bury the LLM work.
_COLOURS: dict[Kind | None, str] = {Kind.MODEL: "cyan", Kind.TOOL: "yellow", Kind.AGENT: "magenta"}


def trace_lines(spans: Sequence[Record], *, full: bool = False) -> Iterator[Line]:
    """Draws a trace or a part of one. Unless `full` is set, texts are cut and frameworks' internal spans are folded."""
    summary = Summary(spans[0].message.trace_id.hex())
    summary.add(spans)
    yield from _heading(summary)
    explained = {flag for span in spans if not span.is_root for flag in span.flags}
    guides: list[str] = []
    asked = None
    ordered, folded = (list(in_tree_order(spans)), 0) if full else _without_internal_spans(spans)
    for index, (span, depth, is_last) in enumerate(ordered):
        del guides[max(depth - 1, 0) :]
        branch = "".join(guides[:_MAX_INDENT]) + ("└─ " if is_last else "├─ ") if depth else ""
        if depth:
            guides.append("   " if is_last else "│  ")
        yield _span_line(span, branch, summary)

        has_children = index + 1 < len(ordered) and ordered[index + 1][1] > depth
        margin = " " * (_BAR + 11) + "".join(guides[:_MAX_INDENT]) + ("│  " if has_children else "   ")
        details = list(_content(span))
        if (said := content.conversation(span)) and said[-1] != asked:  # an agent resends it with every call
            asked = said[-1]
            details.insert(0, ("user", asked["content"], ""))
        for caption, text, style in [*details, *_results(span, explained)]:
            yield from labelled(margin, caption, text, style, full)
    if folded:
        yield [(f"{counted(folded, 'internal span')} folded; `spansieve show --full` shows every span", "dim")]


def _without_internal_spans(spans: Sequence[Record]) -> tuple[list[tuple[Record, int, bool]], int]:
    """The tree with each folded span's children in its place, and how many were folded."""
    from spansieve.normalise import dialects, mapping  # on first use, so that commands start fast

    framework_keys = dialects.names(mapping.Use.FRAMEWORK_PREFIX)
    every = list(in_tree_order(spans))
    has_calls = any(span.counts_as for span in spans)
    has_many = sum(span.kind is Kind.NOT_LLM for span in spans) > _MOST_ORDINARY
    shown: dict[Record, Record | None] = {}  # each shown span, with its nearest shown ancestor
    path: list[Record | None] = []
    for span, depth, _ in every:
        above = path[depth - 1] if depth else None
        if not (depth and has_calls and _is_internal(span, framework_keys, has_many)):
            shown[span], above = above, span
        path[depth:] = [above]
    ordered = list(parents_first(sorted(shown, key=lambda span: span.start), shown.get))
    return ordered, len(every) - len(shown)


def _is_internal(span: Record, framework_keys: Sequence[str], has_many: bool) -> bool:
    """True for a framework's own steps and for duplicate spans. The app's spans are shown, unless there are many."""
    if (
        span.counts_as
        or (span.is_root and not has_many)
        or span.failed
        or span.flags
        or any(span.tokens)
        or span.is_evaluation_span
    ):
        return False
    if span.is_duplicate:
        return True
    if span.kind is Kind.RETRIEVAL or span.scores:
        return False
    return has_many or span.kind is Kind.MODEL or any(map(span.keys, framework_keys))


def labelled(margin: str, caption: str, text: str, style: str, full: bool) -> Iterator[Line]:
    """A text with its caption. Errors, flags and scores have a style; they matter most, so they may be longer."""
    rows = (text.splitlines() or [""]) if full else [excerpt(text, EXCERPT_LENGTH * 3 if style else EXCERPT_LENGTH)]
    for number, row in enumerate(rows):
        yield [(margin, "dim"), (f"{'' if number else caption:<7}", style or "dim"), (row, style)]


def _heading(summary: Summary) -> Iterator[Line]:
    about = [summary.service, f"{moment(summary.start):%Y-%m-%d %H:%M:%S} UTC", None if summary.has_root else "no root"]
    yield [(f"trace {summary.trace_id}", "bold"), ("".join(f"  {each}" for each in about if each), "")]
    facts = [duration(summary.seconds), counted(summary.spans, "span")]
    if summary.llm:
        facts += [counted(summary.steps, "step"), counted(summary.tool_calls, "tool call")]
    if summary.input_tokens or summary.output_tokens:
        facts.append(f"{summary.input_tokens:,} → {summary.output_tokens:,} tokens")
    if summary.cost is not None:
        facts.append(dollars(summary.cost, summary.unpriced))
    named = {"stop": summary.stop_reason, "session": summary.session, "user": summary.user}
    named |= {"experiment": summary.experiment, "case": summary.case_id}
    yield [(" · ".join(facts + [f"{name} {value}" for name, value in named.items() if value]), "dim")]


def _span_line(span: Record, branch: str, summary: Summary) -> Line:
    colour = "red" if span.failed else _COLOURS.get(span.counts_as, "")
    facts = [f"step {span.step}"] if span.step is not None else []
    if any(span.tokens):
        facts.append("{:,} → {:,} tokens".format(*span.tokens))
    if span.cost is not None:
        facts.append(dollars(span.cost))
    if span.first_chunk is not None:
        facts.append(f"first token {duration(span.first_chunk)}")
    if span.prompt and span.name_or_id(keys.GEN_AI_PROMPT_VERSION):
        facts.append(f"prompt {span.prompt}")
    whole = max(summary.finish - summary.start, 1)
    left = min(max((span.start - summary.start) * _BAR // whole, 0), _BAR - 1)
    width = min(max(round((span.end - span.start) * _BAR / whole), 1), _BAR - left)
    return [
        ("·" * left, "dim"),
        ("█" * width, colour),
        ("·" * (_BAR - left - width), "dim"),
        (f"{duration(span.seconds):>9}  ", ""),
        (branch, "dim"),
        (excerpt(span.span.name) + "  " * bool(facts), f"bold {colour}"),
        ("  ".join(facts), "dim"),
    ]


def _content(span: Record) -> Iterator[tuple[str, str, str]]:
    shown = {
        "args": keys.GEN_AI_TOOL_CALL_ARGUMENTS,
        "result": keys.GEN_AI_TOOL_CALL_RESULT,
        "query": keys.GEN_AI_RETRIEVAL_QUERY_TEXT,
        "found": keys.GEN_AI_RETRIEVAL_DOCUMENTS,
    }
    for caption, key in shown.items():
        if key in span.attributes:
            yield caption, as_shown(span.attributes[key]), ""
    if span.counts_as is Kind.MODEL:
        for call in content.Conversation(span).tool_calls:
            yield "calls", f"{call.get('name')} {as_shown(call.get('arguments', ''))}", ""
    if (span.counts_as is not None or span.is_root) and (said := content.answer(span)):
        yield "answer", said, ""


def _results(span: Record, explained: set[str]) -> Iterator[tuple[str, str, str]]:
    if span.failed:
        yield "error", ": ".join(filter(None, (span.name_or_id(keys.ERROR_TYPE), span.span.status.message))), "red"
    reasons = span.reasons()
    for flag in span.flags:
        reason = reasons.get(flag) or ("see below" if span.is_root and flag in explained else None)
        yield "flag", f"{flag}: {reason}" if reason else flag, "bold red"
    told = {reasons.get(flag) for flag in span.flags}
    brief = []
    for name, value in span.scores.items():
        if name in reasons and reasons[name] not in told:
            yield "score", f"{name} {value:.2f}: {reasons[name]}", "green"
        else:
            brief.append(f"{name} {value:.2f}")
    if brief:
        yield "score", ", ".join(brief), "green"
