# docs/guides/experiments.md walks through this example.
data_dir: .spansieve
export: [store]
rules:
  - name: has_destination
    scope: trace
    when: '"compose_plan" in trace.tools'
    require: '"choose_destination" in trace.tools'
spool: {grace_seconds: 1} # so that the guide's traces show up quickly
