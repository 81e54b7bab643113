import random

import pytest

from support.buffer import Buffer
from support.conversations import messages, replay, written
from support.otlp import agent, attributes, by_id, chat, span, traces
from support.runs import Stages, asks, assembled, flags, tool
from support.sidecar import sieve

FAILED = "call book_room {} -> Error: the calendar is down"


def summary(root):
    said = attributes(root)
    return tuple(said.get(f"spansieve.{key}") for key in ("severity", "failure.cause", "failure.tool"))


def judged(*spans):
    return summary(assembled(*spans)(spans[-1]))


def crashed(made, message="boom"):
    made.status.code, made.status.message = made.status.STATUS_CODE_ERROR, message
    return made


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["call book_room {} -> ok", "assistant: Booked."], (None, None, None)),
        (["call transfer_to_human {} -> ok"], (None, None, None)),
        ([FAILED, "assistant: Sorry."], ("error", "unresolved_error", "book_room")),
        ([FAILED, "call book_room {} -> ok"], ("warning", "tool_error_silent", "book_room")),
        ([FAILED, "call book_desk {} -> ok"], ("warning", "tool_error_silent", "book_room")),
        ([FAILED, "call get_rooms {} -> []"], ("error", "tool_error_silent", "book_room")),
        ([FAILED, "call transfer_to_human {} -> ok"], ("error", "tool_error_silent", "book_room")),
        ([FAILED, "assistant: I've booked the room."], ("error", "unbacked_claim", None)),
        (["call get_room {} -> Error: down", "call search {} -> []"], ("warning", "tool_error_silent", "get_room")),
        (["call bash {} -> Error: down", "call read_file {} -> x"], ("warning", "tool_error_silent", "bash")),
        (['call book {"room_id": "R-55102"} -> ok'], ("error", "unsourced_argument", "book")),
        (['call find {"room_id": "R-55102"} -> []'], ("warning", "unsourced_argument", "find")),
        (["assistant: I can't help with that."], ("warning", "refusal", None)),
        (["assistant:"], ("error", "empty_answer", None)),
        (["assistant:", "assistant: Which room?"], ("warning", "empty_answer", None)),
        (["assistant: Let me check the calendar."], ("error", "unkept_promise", None)),
        (["assistant: Let me check the calendar.", "call get_rooms {} -> []"], (None, None, None)),
        (["user: Get me a human.", "assistant: Why?", "user: Now.", "call escalate {} -> ok"], (None, None, None)),
    ],
)
def test_severity_says_whether_the_user_was_let_down_and_names_the_cause(lines, expected):
    assert judged(*replay(messages("user: Book a room.", *lines))) == expected


@pytest.mark.parametrize(
    ("error", "expected"),
    [
        ("KeyError", ("error", "error", None)),
        ("MaxTurnsExceeded", ("error", "max_steps", None)),
        ("CancelledError", ("warning", "cancelled", None)),
        ("GraphInterrupt", (None, None, None)),
    ],
)
def test_a_run_that_raises_has_a_severity_and_no_flag(error, expected):
    root = span("invoke_agent", {"gen_ai.operation.name": "invoke_agent", "error.type": error})
    out = assembled(chat(parent=root), root)(root)

    assert summary(out) == expected and "spansieve.flagged" not in attributes(out)


def test_a_model_call_that_was_retried_is_a_warning():
    root = agent()

    assert judged(crashed(chat(parent=root)), chat(parent=root), root) == ("warning", "error", None)


def test_a_request_that_calls_no_model_has_no_severity():
    assert judged(crashed(span("GET /health"))) == (None, None, None)


def test_a_tool_request_is_unfinished_only_if_an_agent_should_have_run_it():
    root = agent()

    assert judged(asks(("refund", {}), parent=root), root) == ("error", "unfinished", None)
    assert judged(asks(("refund", {}))) == (None, None, None)
    assert judged(asks(("final_result", {}), parent=root), root) == (None, None, None)


def test_the_root_is_the_same_if_every_span_leaves_on_its_own():
    whole, cut = Stages(), Stages()
    for title, _, said in written():
        spans, whole.state, cut.state = replay(said), None, None
        expected = whole.release(*spans)(spans[-1])
        root = [cut.release(each)(each) for each in spans][-1]

        assert (flags(root), summary(root)) == (flags(expected), summary(expected)), title
        assert attributes(root).get("spansieve.failure.id") == attributes(expected).get("spansieve.failure.id")
        assert bool(flags(root)) == ("spansieve.failure.id" in attributes(root)), title


def failure_ids(runs, **settings):
    out = by_id(*sieve(traces(*(each for run in runs for each in run)), **settings))
    return [attributes(out[run[-1].span_id])["spansieve.failure.id"] for run in runs]


ERRORS = [
    "Error: order {id} of {name} was not found after {number} ms",
    "Error: {name} has no card on file, write to {email}",
    "Error: no flights to {city} on 2026-03-{number}",
    "Error: reservation {code} is locked",
    '{{"error": {{"message": "quota of {number} is used up"}}, "request_id": "{id}"}}',
    'Read {number} rows of {city}\nTraceback (most recent call last):\n  File "{code}.py"\nValueError: bad row {id}',
    "오류: 주문 {id}을 찾을 수 없습니다",
]


def test_a_failure_id_depends_on_the_tool_and_the_errors_words_and_not_on_its_values():
    chance = random.Random(0)

    def run(name, error):
        root, pick = agent(), chance.choice
        values = {
            "id": pick(["LB-20417", "#W88", "9f3c2a1e-77b0-4c1d-8a55-0e1f2a3b4c5d"]),
            "name": pick(["Maria Lopez", "James Wilson", "Sarah Miller"]),
            "email": pick(["ann@example.com", "bo.li@example.org"]),
            "city": pick(["Oslo", "New York"]),
            "code": pick(["IFOYWZ", "K1NW8N"]),
            "number": chance.randrange(10, 28),
        }
        return [tool(name, {}, error.format(**values), root), root]

    groups = [[run(name, error) for _ in range(6)] for name in ("pay", "book") for error in ERRORS]
    every = iter(failure_ids([run for runs in groups for run in runs], names="fast"))
    ids = [{next(every) for _ in runs} for runs in groups]

    assert [len(each) for each in ids] == [1] * len(groups) and len(set().union(*ids)) == len(groups)


def test_a_failure_id_is_keyed_and_is_the_same_in_every_content_mode():
    runs = [replay(messages("user: Book a room.", FAILED))]

    assert failure_ids(runs) == failure_ids(runs, content="hash") == failure_ids(runs, content="drop")
    assert failure_ids(runs) != failure_ids(runs, key="another-key-0123456789-abcdefghijklm")


@pytest.mark.parametrize("make_root", [agent, span])
def test_crashes_are_grouped_by_their_message(make_root):
    roots = [crashed(make_root(), each) for each in ("pool 3 is empty", "pool 12 is empty", "the token has expired")]
    first, second, other = failure_ids([[chat(parent=root), root] for root in roots])

    assert first == second != other


def turn(text, conversation="c1", make_root=agent):
    root = make_root()
    root.attributes.add(key="session.id").value.string_value = conversation
    return [chat(text, "Could you say more?", root), root]


def repeated(turns, out):
    return ["spansieve.flag.user_repeats" in out[each[-1].span_id] for each in turns]


@pytest.mark.parametrize("make_root", [agent, span])
@pytest.mark.parametrize("seed", range(5))
def test_the_third_request_of_a_conversation_is_flagged_in_any_order_and_if_resent(seed, make_root):
    asked = ["Where is my refund?", "What are your hours?", "where is my refund", "I said, WHERE is my refund??"]
    turns = [turn("Where is my refund?", "c2", make_root), *(turn(each, "c1", make_root) for each in asked)]
    spans, buffer = [each for own in turns for each in own] * 2, Buffer()
    for each in random.Random(seed).sample(spans, len(spans)):
        buffer.add(0, each)

    assert repeated(turns, buffer.out(100)) == [False, False, False, False, True]


@pytest.mark.parametrize(("pause", "expected"), [(100, True), (4000, False)])
def test_requests_outlast_a_restart_are_forgotten_with_their_traces_and_leave_no_text(tmp_path, pause, expected):
    turns, buffer, out = [turn("환불 언제 되나요?", "visit-one") for _ in range(3)], Buffer(tmp_path / "spool.db"), {}
    for number, own in enumerate(turns):
        buffer.forget(number * pause)
        buffer.add(number * pause, *own)
        out |= buffer.out(number * pause + 50)
        buffer.restart()

    assert repeated(turns, out) == [False, False, expected]
    with buffer.database.locked() as db:
        stored = str(db.execute("SELECT conversation, request FROM traces").fetchall())
    assert stored.isascii() and "visit" not in stored


def test_one_message_that_goes_through_three_prompts_is_one_request():
    prompts = ("Classify the message.", "Check the message for abuse.", "Answer the customer.")
    more = [{"gen_ai.system_instructions": each, "gen_ai.conversation.id": "c1"} for each in prompts]
    turns, buffer = [[chat("Where is my refund?", "Soon.", more=each)] for each in (*more, more[2], more[2])], Buffer()
    buffer.add(0, *(each for [each] in turns))

    assert repeated(turns, buffer.out(100)) == [False, False, False, False, True]


@pytest.mark.parametrize("has_tool_spans", [True, False])
@pytest.mark.parametrize(("results", "is_loop"), [("aaa", True), ("abc", False), ("aaab", False), ("abbb", True)])
def test_a_loop_needs_equal_results(results, is_loop, has_tool_spans):
    spans = replay(messages("user: Wait.", *(f"call poll {{}} -> {each}" for each in results), "assistant: Over."))
    spans = [each for each in spans if has_tool_spans or not each.name.startswith("execute_tool")]

    assert ("loop" in flags(assembled(*spans)(spans[-1]))) is is_loop
