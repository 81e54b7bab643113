# The thresholds are starting points. Each ratio also needs a minimum of traffic, so one bad call pages nobody.
# Queries filter on `job` because apps emit some of the same metric names.
# A counter first appears with a value above 0, and increase() misses that first step. So the queries use
# `last_over_time(...) unless ... offset` to count the whole value of a series that is new in the window.
groups:
  - name: spansieve-agents
    rules:
      - alert: ToolFailureRate
        expr: |
          sum by (service_name, gen_ai_tool_name) (
            last_over_time(spansieve_flags_total{job=~".*spansieve.*", flag=~"tool_error|tool_error_silent"}[15m])
              unless last_over_time(spansieve_flags_total{job=~".*spansieve.*", flag=~"tool_error|tool_error_silent"}[1h] offset 15m)
            or increase(spansieve_flags_total{job=~".*spansieve.*", flag=~"tool_error|tool_error_silent"}[15m])
          )
            / (sum by (service_name, gen_ai_tool_name) (
              last_over_time(gen_ai_execute_tool_duration_seconds_count{job=~".*spansieve.*"}[15m])
                unless last_over_time(gen_ai_execute_tool_duration_seconds_count{job=~".*spansieve.*"}[1h] offset 15m)
              or increase(gen_ai_execute_tool_duration_seconds_count{job=~".*spansieve.*"}[15m])
            ) >= 20)
            > 0.1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.gen_ai_tool_name }} in {{ $labels.service_name }} fails on {{ $value | humanizePercentage }} of its calls"

      - alert: AgentLoops
        expr: |
          sum by (service_name, gen_ai_agent_name) (
            last_over_time(spansieve_run_flags_total{job=~".*spansieve.*", flag="loop"}[30m])
              unless last_over_time(spansieve_run_flags_total{job=~".*spansieve.*", flag="loop"}[1h] offset 30m)
            or increase(spansieve_run_flags_total{job=~".*spansieve.*", flag="loop"}[30m])
          )
            / (sum by (service_name, gen_ai_agent_name) (
              last_over_time(gen_ai_invoke_agent_duration_seconds_count{job=~".*spansieve.*"}[30m])
                unless last_over_time(gen_ai_invoke_agent_duration_seconds_count{job=~".*spansieve.*"}[1h] offset 30m)
              or increase(gen_ai_invoke_agent_duration_seconds_count{job=~".*spansieve.*"}[30m])
            ) >= 20)
            > 0.05
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.gen_ai_agent_name }} in {{ $labels.service_name }} loops in {{ $value | humanizePercentage }} of its runs"

      - alert: RunsLetUsersDown
        expr: |
          sum by (service_name, gen_ai_agent_name) (
            last_over_time(gen_ai_invoke_agent_duration_seconds_count{job=~".*spansieve.*", severity="error"}[30m])
              unless last_over_time(gen_ai_invoke_agent_duration_seconds_count{job=~".*spansieve.*", severity="error"}[1h] offset 30m)
            or increase(gen_ai_invoke_agent_duration_seconds_count{job=~".*spansieve.*", severity="error"}[30m])
          )
            / (sum by (service_name, gen_ai_agent_name) (
              last_over_time(gen_ai_invoke_agent_duration_seconds_count{job=~".*spansieve.*"}[30m])
                unless last_over_time(gen_ai_invoke_agent_duration_seconds_count{job=~".*spansieve.*"}[1h] offset 30m)
              or increase(gen_ai_invoke_agent_duration_seconds_count{job=~".*spansieve.*"}[30m])
            ) >= 20)
            > 0.2
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.gen_ai_agent_name }} in {{ $labels.service_name }} has the severity error in {{ $value | humanizePercentage }} of its runs"

      - alert: CostJump
        expr: |
          (sum by (service_name) (
            last_over_time(spansieve_cost_usd_total{job=~".*spansieve.*"}[1h])
              unless last_over_time(spansieve_cost_usd_total{job=~".*spansieve.*"}[1h] offset 1h)
            or increase(spansieve_cost_usd_total{job=~".*spansieve.*"}[1h])
          ) > 5)
            > 3 * sum by (service_name) (increase(spansieve_cost_usd_total{job=~".*spansieve.*"}[1d] offset 1h)) / 24
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.service_name }} spent ${{ printf "%.0f" $value }} in the last hour, over three times its hourly mean of the day before'

      # It needs the setting metrics.labels. An owner is one value of such an attribute.
      - alert: OwnerCostJump
        expr: |
          (sum by (attribute, owner) (
            last_over_time(spansieve_owner_cost_usd_total{job=~".*spansieve.*"}[1h])
              unless last_over_time(spansieve_owner_cost_usd_total{job=~".*spansieve.*"}[1h] offset 1h)
            or increase(spansieve_owner_cost_usd_total{job=~".*spansieve.*"}[1h])
          ) > 5)
            > 3 * sum by (attribute, owner) (increase(spansieve_owner_cost_usd_total{job=~".*spansieve.*"}[1d] offset 1h)) / 24
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.attribute }} {{ $labels.owner }} spent ${{ printf "%.0f" $value }} in the last hour, over three times its hourly mean of the day before'

      # Compares a prompt version that is under a day old with the same prompt's earlier scores.
      - alert: ScoreDropAfterPromptChange
        expr: |
          (
            sum by (service_name, gen_ai_prompt_name, score) (increase(spansieve_score_sum{job=~".*spansieve.*"}[1d] offset 1d))
              / (sum by (service_name, gen_ai_prompt_name, score) (increase(spansieve_score_count{job=~".*spansieve.*"}[1d] offset 1d)) >= 50)
            - on (service_name, gen_ai_prompt_name, score) group_right ()
            sum by (service_name, gen_ai_prompt_name, gen_ai_prompt_version, score) (increase(spansieve_score_sum{job=~".*spansieve.*"}[1h]))
              / (sum by (service_name, gen_ai_prompt_name, gen_ai_prompt_version, score) (increase(spansieve_score_count{job=~".*spansieve.*"}[1h])) >= 50)
          ) > 0.1
          unless on (service_name, gen_ai_prompt_name, gen_ai_prompt_version)
            increase(spansieve_score_count{job=~".*spansieve.*"}[1d] offset 1d) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.score }} is {{ printf "%.2f" $value }} lower with version {{ $labels.gen_ai_prompt_version }} of {{ $labels.gen_ai_prompt_name }}'

  - name: spansieve-health
    rules:
      - alert: SpansieveDown
        expr: up{job=~".*spansieve.*"} == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "spansieve at {{ $labels.instance }} does not answer"

      - alert: SpansieveQueueAge
        expr: max by (instance, destination) (spansieve_queue_age_seconds{job=~".*spansieve.*"}) > 300
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "Data for {{ $labels.destination }} has waited {{ $value | humanizeDuration }} at {{ $labels.instance }}"

      # Keep this threshold well over spool.max_hold_seconds.
      - alert: SpansieveHoldAge
        expr: max by (instance) (spansieve_hold_age_seconds{job=~".*spansieve.*"}) > 900
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "Spans have been held for {{ $value | humanizeDuration }} at {{ $labels.instance }}; see its log"

      - alert: SpansieveSpoolRepaired
        expr: |
          sum by (instance) (
            last_over_time(spansieve_spool_repairs_total{job=~".*spansieve.*"}[15m])
              unless last_over_time(spansieve_spool_repairs_total{job=~".*spansieve.*"}[1h] offset 15m)
            or increase(spansieve_spool_repairs_total{job=~".*spansieve.*"}[15m])
          ) > 0
        labels: {severity: warning}
        annotations:
          summary: "The spool at {{ $labels.instance }} was damaged or deleted; its log says what was lost"

      - alert: SpansieveDeadLetters
        expr: max by (instance, destination) (spansieve_dead_letters{job=~".*spansieve.*"}) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.destination }} refused data for good; run `spansieve dead-letters` at {{ $labels.instance }}"

      - alert: SpansieveDroppedData
        expr: |
          sum by (instance, destination, reason) (
            last_over_time(spansieve_dropped_items_total{job=~".*spansieve.*"}[15m])
              unless last_over_time(spansieve_dropped_items_total{job=~".*spansieve.*"}[1h] offset 15m)
            or increase(spansieve_dropped_items_total{job=~".*spansieve.*"}[15m])
          ) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} dropped data for {{ $labels.destination }}: {{ $labels.reason }}"

      - alert: SpansieveUnmaskableValues
        expr: |
          sum by (instance) (
            last_over_time(spansieve_unmaskable_values_total{job=~".*spansieve.*"}[15m])
              unless last_over_time(spansieve_unmaskable_values_total{job=~".*spansieve.*"}[1h] offset 15m)
            or increase(spansieve_unmaskable_values_total{job=~".*spansieve.*"}[15m])
          ) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} could not mask some values and replaced them whole"

  - name: spansieve-backends
    rules:
      # Tempo drops these spans after it has answered OK, so spansieve counts them as delivered. It needs a scrape of
      # Tempo. Spans that were rate limited are refused openly, and are sent again.
      - alert: TempoDiscardedSpans
        expr: |
          sum by (reason) (
            last_over_time(tempo_discarded_spans_total{reason!="rate_limited"}[15m])
              unless last_over_time(tempo_discarded_spans_total{reason!="rate_limited"}[1h] offset 15m)
            or increase(tempo_discarded_spans_total{reason!="rate_limited"}[15m])
          ) > 0
        labels: {severity: critical}
        annotations:
          summary: "Tempo discarded spans: {{ $labels.reason }}"
