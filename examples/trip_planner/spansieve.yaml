# docs/guides/experiments.md walks through this example.
data_dir: .spansieve
export: [store]
rules:
  - name: has_destination
    scope: trace
    when: '"compose_plan" in trace.tools'
    require: '"choose_destination" in trace.tools'
