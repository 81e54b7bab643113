"""Quality checks: they read a span's raw text and write scores, flags and reasons on the span.

Start at `scorer`, which lists the built-in checks. A check takes a `call.Call` and returns a `verdict.Verdict`.
- Answers: `answers`, `claims`, `groundedness` (with `overlap`), `prompt_leak`, `unfinished`, `user_repeats`,
  `wrong_language`.
- Tools and retrieval: `injection` (with `provenance`), `retrieval`, `tool_result`, `toolset` (with `tool_schemas`),
  `unsourced`.
- Shared by the checks: `actions`, `error_words`, `history`, `phrases/`, `tool_calls`, `tool_failure`, `words`.
- Configured by the user: `rules` (CEL expressions) and `judge/` (an LLM that grades masked answers).
Checks of a whole run keep state between flushes, so they are in `assemble`: `run_checks`, `steps`, `trace_rules`,
and `severity`, which weighs their results.
"""
