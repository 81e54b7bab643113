import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter
from threadpoolctl import threadpool_info, threadpool_limits

from spansieve import Sieve
from spansieve.config.errors import UsageError
from spansieve.detect.names.network import Network
from spansieve.pipeline.stages import Stages
from support.masking import CARD, EMAIL, mask_value, types


@pytest.fixture(autouse=True)
def own_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("SPANSIEVE_NAMES", "off")
    monkeypatch.setenv("SPANSIEVE_DATA_DIR", str(tmp_path / "data"))


def test_a_text_gets_the_pseudonyms_that_it_gets_in_a_span():
    sieve = Sieve()
    for text in (
        "",
        f"Mail {EMAIL}",
        json.dumps([{"card": int(CARD), "password": "hunter22", "note": "hunter22"}] * 20),
    ):
        assert sieve.mask(text) == mask_value(text)


def test_half_an_emoji_costs_nothing_else():
    assert types(Sieve().mask(f"\ud83d {EMAIL}")) == "\ufffd <EMAIL_ADDRESS>"


def test_a_given_file_and_key_are_used(tmp_path):
    (config := tmp_path / "sieve.yaml").write_text("mask: {operators: {CREDIT_CARD: keep}}")

    card, email = Sieve(config=str(config), key="0123456789abcdef" * 2).mask(f"{CARD} {EMAIL}").split()

    assert card == CARD
    assert types(email) == "<EMAIL_ADDRESS>" and email != mask_value(EMAIL)


def test_without_a_key_only_masking_is_refused_and_no_file_is_made(monkeypatch, tmp_path):
    monkeypatch.delenv("SPANSIEVE_KEY")
    sieve = Sieve()

    with pytest.raises(UsageError, match="set SPANSIEVE_KEY"):
        sieve.mask(EMAIL)
    assert [each.entity_type for each in sieve.recognizer().analyze(EMAIL, [], None)] == ["EMAIL_ADDRESS"]
    assert not any(tmp_path.iterdir())


def test_the_recognizer_is_safe_in_threads():
    recognizer, text = Sieve().recognizer(), f"Card {CARD}, mail {EMAIL}. " * 200

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: len(recognizer.analyze(text, [], None)), range(20))) == {400}


@pytest.mark.parametrize(
    ("module", "heavy"),
    [
        ("spansieve", "pydantic"),
        ("spansieve.checks.rules", "cel_expr_python"),
        ("spansieve.tools.erasure", "spansieve.detect"),
    ],
)
def test_what_is_not_used_is_not_imported(module, heavy):
    subprocess.run([sys.executable, "-c", f"import sys, {module}; assert {heavy!r} not in sys.modules"], check=True)


def test_a_text_is_masked_while_an_exporter_is_in_the_middle_of_a_batch(monkeypatch):
    sieve, inside, done = Sieve(), threading.Event(), threading.Event()
    monkeypatch.setattr(Stages, "run", lambda *_: inside.set() or (done.wait(60) and []))
    provider = TracerProvider(shutdown_on_exit=False)
    provider.add_span_processor(SimpleSpanProcessor(sieve.exporter(InMemorySpanExporter())))

    with ThreadPoolExecutor() as pool:
        exporting = pool.submit(provider.get_tracer("app").start_span("slow").end)
        assert inside.wait(60)
        assert types(sieve.mask(EMAIL)) == "<EMAIL_ADDRESS>"
        assert not exporting.done()
        done.set()


def test_the_taggers_use_one_blas_thread_and_leave_the_app_its_own(monkeypatch):
    def threads():
        return {each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"}

    monkeypatch.setenv("SPANSIEVE_NAMES", "fast")
    during, logits = set(), Network._logits
    monkeypatch.setattr(Network, "_logits", lambda *given: during.update(threads()) or logits(*given))
    with threadpool_limits(2, "blas"):
        assert types(Sieve().mask("Please ask Ingrid Halvorsrud about it.")) == "Please ask <PERSON> about it."

        assert (during, threads()) == ({1}, {2})
