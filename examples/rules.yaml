# Five rules for faults that return 200 OK. Try them: spansieve process traces.jsonl --config examples/rules.yaml
# docs/rules.md lists what a rule can see.
rules:
  # The tax must be a tenth of the supply price, give or take rounding.
  - name: vat
    scope: tool
    when: tool == "calc_vat" && has(result.tax)
    require: math.abs(result.tax - args.supply * 0.1) < 1

  # A payment that is still PENDING must not be taken as done: a run that ships must have seen it PAID.
  - name: paid_before_shipping
    scope: trace
    when: '"ship_order" in trace.tools && "payment_status" in trace.tools'
    require: trace.calls.filter(c, c.tool == "payment_status").exists(c, c.result.status == "PAID")

  # A trip plan must not skip the step that chooses the destination.
  - name: has_destination
    scope: trace
    when: '"compose_plan" in trace.tools'
    require: '"choose_destination" in trace.tools'

  # Last month's date must not leak into this month's call. The month is the one that the clock tool gave.
  - name: this_month
    scope: trace
    when: '"today" in trace.tools'
    require: >-
      trace.calls.all(now, now.tool != "today" ||
        trace.calls.all(c, c.tool != "settle" || now.result.date.startsWith(c.args.month)))

  # The game that the search found must be saved in the agent's state.
  - name: result_reaches_state
    scope: trace
    when: '"save_state" in trace.tools && trace.calls.exists(c, c.tool == "find_game" && has(c.result.game_id))'
    require: >-
      trace.calls.exists(found, found.tool == "find_game" &&
        trace.calls.exists(saved, saved.tool == "save_state" && saved.result.selected_game == found.result.game_id))
