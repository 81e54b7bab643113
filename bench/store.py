"""Fill a store with a million spans, and time the commands that read it. Exits 1 if one is over its budget."""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from opentelemetry.proto.trace.v1.trace_pb2 import Span, Status

from spansieve.tools.store import StoreExporter
from spansieve.tools.store.database import FILE
from spansieve_model.signals import TRACES
from spansieve_model.values import add_pairs

MODELS = {"gpt-4o": 2.5e-6, "gpt-4o-mini": 1.5e-7, "claude-sonnet-4-5": 3e-6, "gemini-2.5-flash": 3e-7}
TOOLS = ["search", "find_order", "refund", "send_mail", "weather", "calc_vat"]
START, MONTH = 1_780_000_000 * 10**9, 30 * 86_400 * 10**9
MAX_MB = 200
SPANS_PER_REQUEST = 2000
SPANS_PER_TRACE = 7  # on average


class Traffic:
    """Agent runs as they leave assembly: a root, one to five model calls, a tool run after each, some faults."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.words = [f"{self.random.getrandbits(24):x}" for _ in range(5000)]

    def said(self, role: str, words: int) -> dict[str, object]:
        return {"role": role, "parts": [{"type": "text", "content": self.text(words)}]}

    def text(self, words: int) -> str:
        return " ".join(self.random.choices(self.words, k=words))

    def run(self, number: int, start: int) -> Iterator[Span]:
        pick = self.random
        root = Span(name="invoke_agent", trace_id=pick.randbytes(16), span_id=pick.randbytes(8))
        root.start_time_unix_nano = root.end_time_unix_nano = start
        shared = {"gen_ai.conversation.id": f"session-{number // 4}", "user.id": f"<USER_ID_{number // 20:012x}>"}
        flags: dict[str, bool] = {}
        failure: dict[str, str] = {}

        def child(name: str, seconds: float, attributes: dict[str, object]) -> Span:
            span = Span(name=name, trace_id=root.trace_id, span_id=pick.randbytes(8), parent_span_id=root.span_id)
            span.start_time_unix_nano = root.end_time_unix_nano
            span.end_time_unix_nano = root.end_time_unix_nano = span.start_time_unix_nano + int(seconds * 1e9)
            flags.update({key: True for key in attributes if key.startswith("spansieve.flag.")})
            add_pairs(span.attributes, shared | attributes)
            return span

        model, version, history = pick.choice(list(MODELS)), str(pick.randint(1, 3)), [self.said("user", 25)]
        for step in range(1, pick.randint(1, 5) + 1):
            tokens, grounded, reply = pick.randint(300, 4000), pick.betavariate(6, 1.5), self.said("assistant", 20)
            call = {
                "gen_ai.operation.name": "chat",
                "gen_ai.request.model": model,
                "gen_ai.prompt.name": "support",
                "gen_ai.prompt.version": version,
                "gen_ai.input.messages": json.dumps(history),
                "gen_ai.output.messages": json.dumps([reply]),
                "gen_ai.usage.input_tokens": tokens,
                "gen_ai.usage.output_tokens": tokens // 10,
                "gen_ai.response.time_to_first_chunk": pick.uniform(0.1, 0.6),
                "spansieve.cost.usd": tokens * MODELS[model] * 1.4,
                "spansieve.agent.step": step,
                "spansieve.score.answered": 1.0,
                "spansieve.score.groundedness": grounded,
            }
            ungrounded = {"spansieve.flag.ungrounded": True} if grounded < 0.5 else {}
            yield child(f"chat {model}", 0.6 + pick.lognormvariate(0, 0.6), call | ungrounded)
            history.append(reply)

            tool, failed = pick.choice(TOOLS), pick.random() < 0.03
            use = {
                "gen_ai.operation.name": "execute_tool",
                "gen_ai.tool.name": tool,
                "gen_ai.tool.call.arguments": json.dumps({"query": self.text(3)}),
                "gen_ai.tool.call.result": self.text(20),
                "spansieve.agent.step": step,
                "spansieve.score.tool_result": float(not failed),
            }
            error = {"error.type": pick.choice(["TimeoutError", "KeyError"]), "spansieve.flag.tool_error": True}
            span = child(f"execute_tool {tool}", pick.lognormvariate(-2, 1), use | (error if failed else {}))
            span.status.code = Status.STATUS_CODE_ERROR if failed else Status.STATUS_CODE_UNSET
            if failed or ungrounded:
                cause = "tool_error" if failed else "ungrounded"
                failure = {"spansieve.severity": "warning", "spansieve.failure.cause": cause}
                failure["spansieve.failure.id"] = (
                    f"{TOOLS.index(tool) + 1:06x}{pick.randrange(40):06x}" if failed else "0" * 12
                )
                failure |= {"spansieve.failure.tool": tool} if failed else {}
            yield span
        agent = {"gen_ai.operation.name": "invoke_agent", "gen_ai.agent.name": pick.choice(["support", "sales"])}
        agent |= {"team": f"team-{number % 12}", "spansieve.pii.count": 1, "spansieve.pii.types": "USER_ID"}
        add_pairs(root.attributes, shared | agent | flags | failure)
        yield root


def fill(data_dir: Path, spans: int) -> None:
    traffic, exporter = Traffic(seed=0), StoreExporter(data_dir)
    stored = number = 0
    seconds = 0.0
    while stored < spans:
        request = TRACES.request()
        resource = request.resource_spans.add()
        add_pairs(resource.resource.attributes, {"service.name": "shop"})
        batch = resource.scope_spans.add().spans
        while len(batch) < min(SPANS_PER_REQUEST, spans - stored):
            batch.extend(traffic.run(number, START + MONTH * number * SPANS_PER_TRACE // spans))
            number += 1
        before = time.process_time()
        exporter.export(TRACES, request.SerializeToString())
        seconds += time.process_time() - before
        stored += len(batch)
    exporter.close()
    print(f"Stored {stored:,} spans of {number:,} traces at {stored / seconds:,.0f} spans per CPU second.")


def timed(data_dir: Path, words: list[str]) -> tuple[float, float, float, str]:
    """CPU seconds, elapsed seconds, peak MB and the output."""
    with tempfile.TemporaryFile("w+") as output:
        started = time.perf_counter()
        command = [sys.executable, "-m", "spansieve", *words, "--data-dir", str(data_dir)]
        process = subprocess.Popen(command, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        elapsed = time.perf_counter() - started
        output.seek(0)
        if status:
            sys.exit(f"{' '.join(words)} failed: {output.read()}")
        return usage.ru_utime + usage.ru_stime, elapsed, usage.ru_maxrss / 1024, output.readline()


def measure(data_dir: Path, scratch: Path, rounds: int) -> bool:
    newest = json.loads(timed(data_dir, ["traces", "--json", "--limit", "1"])[3])
    budgets = {
        "audit --since 1s": 1,  # start-up and little else
        "traces": 1,
        "traces --flagged": 1,
        "traces --service shop --score answered>0.5": 1,
        "traces --model gpt-4o --flag tool_error": 1,
        "traces --score groundedness<0.3": 1,
        f"traces --user {newest['user']}": 1,
        f"traces --mentions {newest['user']}": 1,
        "traces --mentions dana.7@example.org": 1,
        f"show {newest['trace_id'][:12]}": 1,
        f"show --session {newest['session']}": 1,
        "report": 10,
        **{f"report --by {name}": 10 for name in ("prompt-version", "tool", "agent", "session", "hour", "day")},
        **{f"report --by {name}": 10 for name in ("team", "user", "service", "spansieve.agent.step")},
        "traces --where team=team-3": 10,
        "failures": 10,
        f"traces --failure {'0' * 12}": 1,
        "traces --search teapot": 10,  # in no trace
        f"traces --search {Traffic(seed=0).words[0]}": 10,  # in one of thirty
        "traces --search a": 10,  # in all
        "traces --search 주전자": 10,
        "report --html PAGE": 10,
    }
    print(f"The store has {(data_dir / FILE).stat().st_size / 2**20:,.0f} MB. Best of {rounds} rounds:")
    print(f"{'':<42}{'CPU s':>7}{'wall s':>8}{'peak MB':>9}")
    all_hold = True
    for command, budget in budgets.items():
        words = [str(scratch / "report.html") if word == "PAGE" else word for word in command.split()]
        cpu, elapsed, megabytes = map(min, zip(*(timed(data_dir, words)[:3] for _ in range(rounds)), strict=True))
        holds = elapsed <= budget and megabytes < MAX_MB
        print(
            f"{command:<42}{cpu:>7.2f}{elapsed:>8.2f}{megabytes:>9.0f}{'  over budget' * (not holds)}",
            flush=True,
        )
        all_hold &= holds
    return all_hold


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--spans", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--data-dir", type=Path, help="Keep the store here, and fill it only if it is missing.")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.setdefault("SPANSIEVE_KEY", "a-key-for-the-benchmark-0123456789")
        # An installed package has its bytecode, and a checkout may not.
        os.environ |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": f"{scratch}/bytecode"}
        data_dir = arguments.data_dir or Path(scratch)
        if not (data_dir / FILE).exists():
            fill(data_dir, arguments.spans)
        return int(not measure(data_dir, Path(scratch), arguments.rounds))


if __name__ == "__main__":
    sys.exit(main())
