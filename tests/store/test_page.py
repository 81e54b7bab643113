"""`report --html`, read the way a browser parses it."""

import functools
import re
import tempfile
from html.parser import HTMLParser
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from spansieve_exporters.console.text import UNSAFE
from support.otlp import START, agent, chat, traces
from support.runs import asks, tool
from support.sidecar import sieve
from support.store import command, keep, trace_id, turn

FAILURE = {"spansieve.severity": "error", "spansieve.failure.id": "0123456789ab", "spansieve.failure.cause": "loop"}


class Page(HTMLParser):
    def __init__(self, folder, *options):
        super().__init__()
        done = command(folder, "report", "--html", path := folder / "new" / "report.html", *options)
        assert done.status == 0, done.err
        self.source, self.size, self.tags, self.text = path.read_text(), path.stat().st_size, [], []
        self.feed(self.source)
        self.text = "".join(self.text)
        self.ids = [found["id"] for _, found in self.tags if "id" in found]
        self.links = [found["href"] for _, found in self.tags if "href" in found]
        assert len(set(self.ids)) == len(self.ids)
        assert {link[1:] for link in self.links if link.startswith("#")} <= set(self.ids)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text.append(data)

    def turn(self, request):
        return re.split('<div class="turn|</article>', self.source.partition(f'id="t{trace_id(request)}"')[2])[0]


def at(seconds, request):
    for span in request.resource_spans[0].scope_spans[0].spans:
        span.start_time_unix_nano = START + seconds * 10**9
        span.end_time_unix_nano = span.start_time_unix_nano + 10**6
    return request


def saying(text, calls=1):
    """A failed run that has `text` wherever an app can put its own."""
    keys = ["gen_ai.agent.name", "gen_ai.conversation.id", "user.id", "gen_ai.prompt.version", "error.type", "team"]
    keys += [f"spansieve.{key}" for key in ["severity", "failure.id", "failure.cause", "failure.tool", "policy.name"]]
    odd = dict.fromkeys(keys, text) | {f"spansieve.flag.{text}": True, f"spansieve.score.{text}": 0.5}
    odd |= {"spansieve.pii.types": text, "spansieve.pii.unread": text, "spansieve.pii.count": 1}
    root = agent(odd)
    call = chat(text, text, root, odd | {"gen_ai.request.model": text, "spansieve.cost.usd": 1.0})
    spans = [root, call, *(tool(text, {"a": text}, text, root, odd) for _ in range(calls))]
    for span in spans:
        span.name = span.status.message = text
        event = span.events.add(name="gen_ai.evaluation.result")
        for key in ("gen_ai.evaluation.name", "gen_ai.evaluation.explanation"):
            event.attributes.add(key=key).value.string_value = text
    return traces(*spans, service=text)


def test_a_failure_leads_to_its_turn_which_has_the_flag_and_its_reason(tmp_path):
    session = {"gen_ai.conversation.id": "s1"}
    good, other = at(1, turn("Where is my teapot?", root=session)), at(2, turn("Hello"))
    bad = at(3, turn("Refund it", {"error": "card declined"}, root=session))
    keep(tmp_path, *sieve(bad, other, good))

    page = Page(tmp_path)

    assert f'href="#t{trace_id(bad)}"' in page.source.partition('id="failures"')[2].partition("</section>")[0]
    together, alone = page.source.split("<article>")[1:]
    assert together.index("teapot") < together.index("Refund it") and "Hello" in alone
    assert re.search(r"<details><summary>1 tool call.*card declined.*</details>.*On its way", page.turn(bad), re.DOTALL)
    assert page.turn(bad).count("<b>tool_error_silent</b> in find_order: The span reports no error") == 1
    assert page.turn(bad).count("tool_error_silent") == 1 and 'class="flag"' not in page.turn(good)


def test_the_page_asks_for_nothing_and_links_out_only_when_told(tmp_path):
    keep(tmp_path, sent := turn())
    page = Page(tmp_path)
    assert all(link.startswith("#") for link in page.links) and "default-src 'none'" in page.source
    assert not re.search(r"<script|<link|src=|url\(|@import", page.source)

    url = 'https://grafana.example/explore?a=1&panes={"query":"{trace_id}"}'
    assert url.replace("{trace_id}", trace_id(sent)) in Page(tmp_path, "--trace-url", url).links
    for wrong in ("javascript:{trace_id}", "http://jaeger:16686"):
        assert command(tmp_path, "report", "--html", tmp_path / "no.html", "--trace-url", wrong).status == 2


@pytest.mark.parametrize("groups", [3, 30])
def test_a_cost_table_adds_up_and_its_bars_lead_to_the_costliest_runs(tmp_path, groups):
    sent = [
        at(n * 3600, turn(root={"team": f"t{n // 2}"} if n else {}, call={"spansieve.cost.usd": n + 1.0}))
        for n in range(groups * 2)
    ]
    page = Page(keep(tmp_path, *sent), "--by", "team", "--by", "hour", "--limit", "12")

    for table in re.findall(r'class="summed">(.*?)</table>', page.source, re.DOTALL):
        *rows, total = (float(cost.replace(",", "")) for cost in re.findall(r"\$([\d,.]+)", table))
        assert sum(rows) == total == sum(range(groups * 2 + 1))
    for chart in re.findall(r"<figcaption>Cost.*?</figure>", page.source, re.DOTALL):
        assert re.search(rf'<a href="#t{trace_id(sent[-1])}">\s*<rect', chart)
    assert page.source.count('class="summed"') == page.source.count("<figcaption>Cost") == 2
    assert "Cost against quality" not in page.text


PIECES = ['"', "'", "<", ">", "&", "&lt;", "</svg>", "</title>", "</style>", "<!--", "]]>", "<img src=x>", " onx=", "#"]
PIECES += ["{{7*7}}", "{%", "javascript:", "\n", "\x00", "\x1b", "\u202e", "é", "=", "`"]


@functools.cache
def elements_of_a_page_that_says(text):
    with tempfile.TemporaryDirectory() as folder:
        keep(Path(folder), at(0, saying(text)), at(1, saying(text)))
        page = Page(Path(folder), *(f"--by={name}" for name in ("team", "user", "service", "model", "tool", "agent")))
    # Only a tooltip may hold the text. Links differ by their trace's id, and a long cell has a class.
    kept = [(tag, {key: value for key, value in found.items() if key != "title"}) for tag, found in page.tags]
    return re.sub(r"t[0-9a-f]{32}|long", "", repr(kept)), page


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join))
@example("".join(PIECES))
def test_no_text_changes_an_element_an_attribute_or_an_anchor(text):
    elements, page = elements_of_a_page_that_says(text := f"x{text}x")

    assert elements == elements_of_a_page_that_says("plain")[0]
    assert not UNSAFE.search(page.source.replace("\n", ""))
    assert all(piece in page.text for piece in UNSAFE.split(text))


def test_the_page_stays_under_10_mb_and_says_what_it_left_out(tmp_path):
    sent = [at(n, saying(f"{n}" + '"' * 4100, calls=40 if n > 240 else 0)) for n in range(250)]
    groupings = [f"--by={name}" for name in ("team", "user", "service", "session", "model", "agent", "prompt-version")]

    page = Page(keep(tmp_path, *sent), "--limit", "10000", *groupings)

    shown = sum(each.startswith("t") and each != "top" for each in page.ids)
    assert 5_000_000 < page.size < 10_000_000 and f"has {shown} of the 250 runs" in page.text
    assert all(f"more {what} left out" in page.text for what in ("rows", "groups", "calls", "characters"))


def test_an_old_failure_keeps_its_place_and_gaps_in_its_conversation_are_counted(tmp_path):
    sent = [at(n, turn(root={"gen_ai.conversation.id": "s1"} | (FAILURE if n == 20 else {}))) for n in range(540)]

    page = Page(keep(tmp_path, *sent))

    gaps = map(int, re.findall(r"(\d+) turns? left out", page.text))
    assert all(map(page.turn, sent[15:26])) and sum(gaps) + page.source.count('<div class="turn') == 540


def test_a_filter_also_applies_to_the_other_turns_of_a_session(tmp_path):
    keep(tmp_path, *(turn(f"I am in {team}", root={"gen_ai.conversation.id": "s", "team": team}) for team in "AB"))

    text = Page(tmp_path, "--where", "team=A").text

    assert "I am in A" in text and "I am in B" not in text and "1 turn left out" in text


def test_tool_calls_without_spans_come_from_the_messages(tmp_path):
    keep(tmp_path, sent := traces(asks(("find_order", {"id": "LB-7"}), more={"spansieve.agent.step": 1})))

    assert re.search("1 tool call: find_order.*LB-7", Page(tmp_path).turn(sent), re.DOTALL)


def test_the_masking_section_has_counts_and_no_values(tmp_path):
    keep(tmp_path, *sieve(turn("Write to helen@example.com")))

    section = Page(tmp_path).source.partition('id="masking"')[2].partition("</section>")[0]

    assert "EMAIL_ADDRESS" in section and "shop" in section and not re.search("helen|_[0-9a-f]{12}", section)
