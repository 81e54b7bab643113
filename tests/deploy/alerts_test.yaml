# For `promtool test rules`. Each case has series that must fire beside series that must not.
rule_files: [../../deploy/prometheus/alerts.yaml]
evaluation_interval: 5m

tests:
  - name: loud and silent failures count together, given enough calls
    interval: 1m
    input_series:
      - {series: 'gen_ai_execute_tool_duration_seconds_count{job="spansieve", service_name="shop", gen_ai_tool_name="refund"}', values: 0+92x40}
      - {series: 'gen_ai_execute_tool_duration_seconds_count{job="spansieve", service_name="shop", gen_ai_tool_name="refund", error_type="Timeout"}', values: 0+8x40}
      - {series: 'spansieve_flags_total{job="spansieve", service_name="shop", gen_ai_tool_name="refund", flag="tool_error"}', values: 0+8x40}
      - {series: 'spansieve_flags_total{job="spansieve", service_name="shop", gen_ai_tool_name="refund", flag="tool_error_silent"}', values: 0+7x40}
      - {series: 'gen_ai_execute_tool_duration_seconds_count{job="spansieve", service_name="shop", gen_ai_tool_name="healthy"}', values: 0+100x40}
      - {series: 'spansieve_flags_total{job="spansieve", service_name="shop", gen_ai_tool_name="healthy", flag="tool_error"}', values: 0+5x40}
      - {series: 'spansieve_flags_total{job="spansieve", service_name="shop", gen_ai_tool_name="healthy", flag="loop"}', values: 0+50x40}
      - {series: 'gen_ai_execute_tool_duration_seconds_count{job="spansieve", service_name="shop", gen_ai_tool_name="rare"}', values: 0+1x40}
      - {series: 'spansieve_flags_total{job="spansieve", service_name="shop", gen_ai_tool_name="rare", flag="tool_error"}', values: 0+1x40}
      - {series: 'gen_ai_execute_tool_duration_seconds_count{job="shop", service_name="shop", gen_ai_tool_name="refund"}', values: 0+100x40}
    alert_rule_test:
      - {eval_time: 5m, alertname: ToolFailureRate, exp_alerts: []}
      - eval_time: 30m
        alertname: ToolFailureRate
        exp_alerts:
          - exp_labels: {severity: warning, service_name: shop, gen_ai_tool_name: refund}
            exp_annotations: {summary: refund in shop fails on 15% of its calls}

  - name: an agent that often loops
    interval: 1m
    input_series:
      - {series: 'gen_ai_invoke_agent_duration_seconds_count{job="spansieve", service_name="shop", gen_ai_agent_name="stuck"}', values: 0+10x60}
      - {series: 'spansieve_run_flags_total{job="spansieve", service_name="shop", gen_ai_agent_name="stuck", flag="loop"}', values: 0+2x60}
      - {series: 'gen_ai_invoke_agent_duration_seconds_count{job="spansieve", service_name="shop", gen_ai_agent_name="fine"}', values: 0+100x60}
      - {series: 'spansieve_run_flags_total{job="spansieve", service_name="shop", gen_ai_agent_name="fine", flag="loop"}', values: 0+1x60}
      - {series: 'spansieve_run_flags_total{job="spansieve", service_name="shop", gen_ai_agent_name="fine", flag="refusal"}', values: 0+50x60}
    alert_rule_test:
      - eval_time: 50m
        alertname: AgentLoops
        exp_alerts:
          - exp_labels: {severity: warning, service_name: shop, gen_ai_agent_name: stuck}
            exp_annotations: {summary: stuck in shop loops in 20% of its runs}

  - name: a burst that is a series' first events
    interval: 1m
    input_series:
      - {series: 'gen_ai_invoke_agent_duration_seconds_count{job="spansieve", service_name="shop", gen_ai_agent_name="new"}', values: _x10 40x30}
      - {series: 'spansieve_run_flags_total{job="spansieve", service_name="shop", gen_ai_agent_name="new", flag="loop"}', values: _x10 10x30}
    alert_rule_test:
      - eval_time: 25m
        alertname: AgentLoops
        exp_alerts:
          - exp_labels: {severity: warning, service_name: shop, gen_ai_agent_name: new}
            exp_annotations: {summary: new in shop loops in 25% of its runs}

  - name: runs with the severity error page, and runs with a warning do not
    interval: 1m
    input_series:
      - {series: 'gen_ai_invoke_agent_duration_seconds_count{job="spansieve", service_name="shop", gen_ai_agent_name="broken"}', values: 0+7x60}
      - {series: 'gen_ai_invoke_agent_duration_seconds_count{job="spansieve", service_name="shop", gen_ai_agent_name="broken", severity="error"}', values: 0+3x60}
      - {series: 'gen_ai_invoke_agent_duration_seconds_count{job="spansieve", service_name="shop", gen_ai_agent_name="retries", severity="warning"}', values: 0+9x60}
      - {series: 'gen_ai_invoke_agent_duration_seconds_count{job="spansieve", service_name="shop", gen_ai_agent_name="retries", severity="error"}', values: 0+1x60}
    alert_rule_test:
      - eval_time: 50m
        alertname: RunsLetUsersDown
        exp_alerts:
          - exp_labels: {severity: critical, service_name: shop, gen_ai_agent_name: broken}
            exp_annotations: {summary: broken in shop has the severity error in 30% of its runs}

  - name: a jump in cost, but not a steady bill or a jump of cents
    interval: 5m
    input_series:
      - {series: 'spansieve_cost_usd_total{job="spansieve", service_name="jumps"}', values: 0+1x312 322+10x24}
      - {series: 'spansieve_cost_usd_total{job="spansieve", service_name="steady"}', values: 0+50x337}
      - {series: 'spansieve_cost_usd_total{job="spansieve", service_name="cents"}', values: 0+0.01x312 3.22+0.1x24}
    alert_rule_test:
      - {eval_time: 26h, alertname: CostJump, exp_alerts: []}
      - eval_time: 27h30m
        alertname: CostJump
        exp_alerts:
          - exp_labels: {severity: warning, service_name: jumps}
            exp_annotations: {summary: "jumps spent $120 in the last hour, over three times its hourly mean of the day before"}

  - name: a jump in one owner's spend, even if a larger owner hides it in the service's
    interval: 5m
    input_series:
      - {series: 'spansieve_owner_cost_usd_total{job="spansieve", service_name="shop", attribute="team", owner="retail"}', values: 0+1x312 322+10x24}
      - {series: 'spansieve_owner_cost_usd_total{job="spansieve", service_name="shop", attribute="team", owner="steady"}', values: 0+50x337}
      - {series: 'spansieve_owner_cost_usd_total{job="spansieve", service_name="shop", attribute="team", owner="cents"}', values: 0+0.01x312 3.22+0.1x24}
    alert_rule_test:
      - {eval_time: 26h, alertname: OwnerCostJump, exp_alerts: []}
      - eval_time: 27h30m
        alertname: OwnerCostJump
        exp_alerts:
          - exp_labels: {severity: warning, attribute: team, owner: retail}
            exp_annotations: {summary: "team retail spent $120 in the last hour, over three times its hourly mean of the day before"}

  - name: a new prompt version that scores worse, but not one that holds up or an old one that sinks
    interval: 5m
    input_series:
      - {series: 'spansieve_score_count{job="spansieve", service_name="shop", gen_ai_prompt_name="faq", gen_ai_prompt_version="1", score="groundedness"}', values: 0+10x612}
      - {series: 'spansieve_score_sum{job="spansieve", service_name="shop", gen_ai_prompt_name="faq", gen_ai_prompt_version="1", score="groundedness"}', values: 0+9x576 5189+5x35}
      - {series: 'spansieve_score_count{job="spansieve", service_name="shop", gen_ai_prompt_name="faq", gen_ai_prompt_version="2", score="groundedness"}', values: _x576 0+10x36}
      - {series: 'spansieve_score_sum{job="spansieve", service_name="shop", gen_ai_prompt_name="faq", gen_ai_prompt_version="2", score="groundedness"}', values: _x576 0+6x36}
      - {series: 'spansieve_score_count{job="spansieve", service_name="shop", gen_ai_prompt_name="faq", gen_ai_prompt_version="3", score="groundedness"}', values: _x576 0+20x36}
      - {series: 'spansieve_score_sum{job="spansieve", service_name="shop", gen_ai_prompt_name="faq", gen_ai_prompt_version="3", score="groundedness"}', values: _x576 0+17x36}
    alert_rule_test:
      - {eval_time: 48h, alertname: ScoreDropAfterPromptChange, exp_alerts: []}
      - eval_time: 50h
        alertname: ScoreDropAfterPromptChange
        exp_alerts:
          - exp_labels: {severity: warning, service_name: shop, gen_ai_prompt_name: faq, gen_ai_prompt_version: "2", score: groundedness}
            exp_annotations: {summary: groundedness is 0.30 lower with version 2 of faq}

  - name: the sidecar's health
    interval: 1m
    input_series:
      - {series: 'up{job="spansieve", instance="a"}', values: 1x60}
      - {series: 'up{job="spansieve", instance="b"}', values: 1x9 0x50}
      - {series: 'up{job="other", instance="c"}', values: 0x60}
      - {series: 'spansieve_queue_age_seconds{job="spansieve", instance="a", destination="tempo"}', values: 0+60x60}
      - {series: 'spansieve_queue_age_seconds{job="spansieve", instance="a", destination="jaeger"}', values: 2x60}
      - {series: 'spansieve_dead_letters{job="spansieve", instance="a", destination="tempo"}', values: 0x9 1x20 0x30}
      - {series: 'spansieve_dead_letters{job="spansieve", instance="a", destination="jaeger"}', values: 0x60}
      - {series: 'spansieve_dropped_items_total{job="spansieve", instance="a", destination="tempo", signal="traces", reason="queue_full"}', values: _x12 7x48}
      - {series: 'spansieve_unmaskable_values_total{job="spansieve", instance="a"}', values: 0x11 1x48}
      - {series: 'spansieve_unmaskable_values_total{job="spansieve", instance="c"}', values: 3x60}
      - {series: 'spansieve_hold_age_seconds{job="spansieve", instance="a"}', values: 0+60x60}
      - {series: 'spansieve_hold_age_seconds{job="spansieve", instance="c"}', values: 600x60}
      - {series: 'spansieve_spool_repairs_total{job="spansieve", instance="a"}', values: _x12 1x48}
      - {series: 'spansieve_spool_repairs_total{job="spansieve", instance="c"}', values: 0x60}
    alert_rule_test:
      - eval_time: 25m
        alertname: SpansieveHoldAge
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations: {summary: Spans have been held for 25m 0s at a; see its log}
      - eval_time: 20m
        alertname: SpansieveSpoolRepaired
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: The spool at a was damaged or deleted; its log says what was lost}
      - eval_time: 20m
        alertname: SpansieveDown
        exp_alerts:
          - exp_labels: {severity: critical, job: spansieve, instance: b}
            exp_annotations: {summary: spansieve at b does not answer}
      - {eval_time: 5m, alertname: SpansieveQueueAge, exp_alerts: []}
      - eval_time: 20m
        alertname: SpansieveQueueAge
        exp_alerts:
          - exp_labels: {severity: critical, instance: a, destination: tempo}
            exp_annotations: {summary: Data for tempo has waited 20m 0s at a}
      - eval_time: 20m
        alertname: SpansieveDeadLetters
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, destination: tempo}
            exp_annotations: {summary: "tempo refused data for good; run `spansieve dead-letters` at a"}
      - eval_time: 20m
        alertname: SpansieveDroppedData
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, destination: tempo, reason: queue_full}
            exp_annotations: {summary: "a dropped data for tempo: queue_full"}
      - eval_time: 20m
        alertname: SpansieveUnmaskableValues
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: a could not mask some values and replaced them whole}
      - {eval_time: 50m, alertname: SpansieveDeadLetters, exp_alerts: []}
      - {eval_time: 50m, alertname: SpansieveDroppedData, exp_alerts: []}
      - {eval_time: 50m, alertname: SpansieveUnmaskableValues, exp_alerts: []}

  - name: Tempo's first discarded spans count, and those that are sent again do not
    interval: 1m
    input_series:
      - {series: 'tempo_discarded_spans_total{job="tempo", reason="live_traces_exceeded"}', values: _x12 20000x48}
      - {series: 'tempo_discarded_spans_total{job="tempo", reason="rate_limited"}', values: 0+5x60}
    alert_rule_test:
      - eval_time: 20m
        alertname: TempoDiscardedSpans
        exp_alerts:
          - exp_labels: {severity: critical, reason: live_traces_exceeded}
            exp_annotations: {summary: "Tempo discarded spans: live_traces_exceeded"}
      - {eval_time: 50m, alertname: TempoDiscardedSpans, exp_alerts: []}
