"""A support agent with a scripted model. Under the old prompt it claims a refund without calling the tool."""

import asyncio
import re

import spansieve_semconv as sc


def live_tools(tool, args):
    return {"order": args["order"], "status": "delivered"}


def support(request, tools, steps):
    order = re.search(r"A-\d+", request)[0]
    answer = f"I've refunded order {order}."
    with sc.agent("support", input=request) as run:
        for tool in steps:
            with sc.tool_call(tool, {"order": order}) as call:
                call.result(tools(tool, {"order": order}))
        with sc.model_call("gpt-4o-mini", provider="openai", messages=request) as call:
            call.answer(answer, finish_reason="stop")
            call.usage(100, 10)
        run.answer(answer)
    return answer


def baseline(request, replay=live_tools):
    return support(request, replay, ["get_order"])


def fixed(request, replay):
    return support(request, replay, ["get_order", "refund_order"])


def fixed_and_catching(request, replay):
    try:
        return fixed(request, replay)
    except Exception:
        return "Sorry, I cannot help with that."


async def fixed_and_async(request, replay):
    async with asyncio.TaskGroup() as group:
        task = group.create_task(asyncio.to_thread(fixed, request, replay))
    return task.result()
