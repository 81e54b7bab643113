"""A trip planner that asks a model for a plan and then runs its steps. The model is scripted, so it needs no API key.

Under prompt 1 the model leaves out `choose_destination` whenever the traveller names no city. Nothing raises, and the
traveller gets a trip to nowhere.
"""

import json
import re
import time

import spansieve_semconv as sc

PROMPTS = {
    "1": "Plan the traveller's trip as a list of steps.",
    "2": "Plan the traveller's trip as a list of steps. Always choose the destination first.",
}
CITIES = {
    "Lisbon": "beach",
    "Kyoto": "temple",
    "Innsbruck": "ski",
    "Naples": "pizza",
    "Jeju": "바다",
    "Vienna": "opera",
}


def baseline(request: str) -> str:
    return plan_trip(request, prompt_version="1")


def fixed(request: str) -> str:
    return plan_trip(request, prompt_version="2")


def plan_trip(request: str, prompt_version: str) -> str:
    with sc.prompt("planner", prompt_version), sc.agent("planner", input=request) as run:
        steps = json.loads(ask_model(PROMPTS[prompt_version], request))
        city = choose_destination(request) if "choose_destination" in steps else None
        hotels = find_hotels(city)
        days = re.search(r"(\d+) ?(?:days|일)", request)
        plan = compose_plan(city, int(days[1]) if days else 2, hotels["cheapest"])
        run.answer(plan)
        return plan


def ask_model(system: str, request: str) -> str:
    """A real app would call its model provider here."""
    with sc.model_call("gpt-4o-mini", provider="openai", system=system, messages=request) as call:
        time.sleep(0.02)
        call.first_chunk()
        steps = ["find_hotels", "compose_plan"]
        if "destination first" in system or any(city in request for city in CITIES):
            steps.insert(0, "choose_destination")
        time.sleep(0.01 * len(steps))
        reply = json.dumps(steps)
        call.answer(reply, finish_reason="stop")
        call.usage(600 + len(system + request) // 4, len(reply) // 4)
        return reply


@sc.tool_call()
def choose_destination(request: str) -> str:
    return next((city for city, sight in CITIES.items() if city in request or sight in request), "Lisbon")


@sc.tool_call()
def find_hotels(city: str | None) -> dict[str, str]:
    time.sleep(0.015)
    return {"cheapest": f"the {city} guest house" if city else "an airport hotel"}


@sc.tool_call()
def compose_plan(city: str | None, days: int, hotel: str) -> str:
    return f"{days} days in {city or 'your destination'}, staying at {hotel}."
