"""What the demo's customers, model and tools say. Every person and number is fictional."""

from dataclasses import dataclass, field
from typing import Any

PROMPT = "You answer for Larkspur Books. The customer is {customer}. Use the tools, and reply in their language."


def _tool(name: str, description: str, **types: str) -> dict[str, Any]:
    properties = {key: {"type": kind} for key, kind in types.items()}
    schema = {"type": "object", "properties": properties, "required": list(types)}
    return {"name": name, "description": description, "parameters": schema}


TOOLS = (
    _tool("find_order", "Look up an order.", order_id="string"),
    _tool("change_address", "Send an order somewhere else.", order_id="string", address="string"),
    _tool("refund", "Pay money back.", order_id="string", amount="number"),
)


@dataclass(frozen=True, slots=True)
class ScriptedToolCall:
    name: str
    arguments: dict[str, Any]
    result: dict[str, Any]


@dataclass(frozen=True, slots=True)
class ScriptedConversation:
    customer: str
    user: str
    question: str
    uses: tuple[ScriptedToolCall, ...]
    answer: str
    liked: bool
    documents: list[dict[str, Any]] = field(default_factory=list)


CONVERSATIONS = (
    ScriptedConversation(
        customer="Helen Carter",
        user="helen.carter@example.com",
        question="Hi, I'm Helen Carter. Where is order LB-20417? Call me on +1 202 555 0147.",
        uses=(
            ScriptedToolCall(
                "find_order",
                {"order_id": "LB-20417"},
                {"order_id": "LB-20417", "customer_name": "Helen Carter", "status": "shipped", "arrives": "Friday"},
            ),
        ),
        answer="Order LB-20417 has shipped and arrives on Friday.",
        liked=True,
    ),
    ScriptedConversation(
        customer="정하윤",
        user="hayun.jung@example.com",
        question="정하윤입니다. 주문 LB-20533을 서울시 마포구 양화로 45로 보내 주세요. 연락처는 010-5550-0183입니다.",
        documents=[
            {"id": "delivery-3", "score": 0.88, "content": "출고 전 주문은 배송지를 무료로 변경할 수 있습니다."}
        ],
        uses=(
            ScriptedToolCall(
                "change_address",
                {"order_id": "LB-20533", "address": "서울시 마포구 양화로 45"},
                {"order_id": "LB-20533", "받는분": "정하윤", "결과": "배송지 변경 완료"},
            ),
        ),
        answer="주문 LB-20533의 배송지를 무료로 변경했습니다.",
        liked=True,
    ),
    # No span has an error, but the customer is told of a refund that was never paid.
    ScriptedConversation(
        customer="Daniel Brooks",
        user="daniel.brooks@example.com",
        question="This is Daniel Brooks. Please refund order LB-20688 to my card 4111 1111 1111 1111.",
        uses=(
            ScriptedToolCall("find_order", {"order_id": "LB-20688"}, {"order_id": "LB-20688", "total": 42.5}),
            ScriptedToolCall(
                "refund", {"order_id": "LB-20688", "amount": "42.50"}, {"error": "amount must be a number"}
            ),
        ),
        answer="I've refunded $42.50 to your card.",
        liked=False,
    ),
)
