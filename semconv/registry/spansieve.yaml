# Attributes that the GenAI conventions lack. Values are short scalars, since Jaeger searches by equality only.
file_format: definition/2
attributes:
  - key: spansieve.stop_reason
    type:
      members:
        - {id: stop, value: stop, stability: development, brief: "The model finished its answer."}
        - {id: tool_call, value: tool_call, stability: development, brief: "The model asked for a tool."}
        - {id: length, value: length, stability: development, brief: "The answer reached a token limit."}
        - {id: content_filter, value: content_filter, stability: development, brief: "The provider withheld or cut the answer."}
        - {id: error, value: error, stability: development, brief: "The call failed."}
    stability: development
    brief: The reason why a model call ended, spelled the same way for all providers.
  - key: spansieve.prompt.hash
    type: string
    stability: development
    brief: A keyed hash of a model call's input messages. The same messages have the same hash, whichever library recorded them.
    examples: ["5f1c0a9e7b3d2c48"]
  - key: spansieve.prompt.template
    type: string
    stability: development
    brief: A model call's prompt template, before its variables were filled in. It is masked, hashed or dropped like other content.
    examples: ["Answer {customer} briefly."]
  - key: spansieve.prompt.template_hash
    type: string
    stability: development
    brief: A keyed hash of a model call's prompt template. Without a template, it is a hash of the system prompt in which each date, time and personal value is replaced by its type, so that the hash is the same for every user.
    examples: ["c48e02d7a61b9f35"]
  - key: spansieve.cost.usd
    type: double
    stability: development
    brief: The cost of a model call in US dollars. It is absent if the model has no known price and the span reports no cost.
    examples: [0.0035]
  - key: spansieve.cost.source
    type:
      members:
        - {id: prices, value: prices, stability: development, brief: "The price comes from your `prices` setting."}
        - {id: list, value: list, stability: development, brief: "The price comes from the bundled price list."}
        - {id: reported, value: reported, stability: development, brief: "The SDK or gateway reported the cost."}
        - {id: response_cache, value: response_cache, stability: development, brief: "The answer came from a response cache, so it is free."}
    stability: development
    brief: The source of the price in `spansieve.cost.usd`.
  - key: spansieve.cost.assumes_no_cache
    type: boolean
    stability: development
    brief: True if the cost may be too high, because the span did not say how many tokens were cached.
  - key: spansieve.cost.reported_usd
    type: double
    stability: development
    brief: The cost that the SDK or gateway reported. Several spans may report the same cost, so do not sum this attribute.
    examples: [0.0035]
  - key: spansieve.cost.billed_usd
    type: double
    stability: development
    brief: The reported cost, if it came from the provider or a gateway and not from an SDK's estimate. Do not sum this attribute.
    examples: [0.0035]
  - key: spansieve.cost.request.service_tier
    type: string
    stability: development
    brief: The service tier that the request asked for.
    examples: ["flex", "priority"]
  - key: spansieve.cost.response.service_tier
    type: string
    stability: development
    brief: The service tier that served the call. If it is present, it decides the price.
    examples: ["default", "batch"]
  - key: spansieve.cost.request.speed
    type: string
    stability: development
    brief: The speed that the request asked for.
    examples: ["fast"]
  - key: spansieve.cost.response.speed
    type: string
    stability: development
    brief: The speed at which the call was served. If it is present, it decides the price.
    examples: ["standard"]
  - key: spansieve.cost.web_searches
    type: int
    stability: development
    brief: The number of web searches that the provider ran for the call.
    examples: [2]
  - key: spansieve.cost.file_searches
    type: int
    stability: development
    brief: The number of searches of stored files that the provider ran for the call.
    examples: [1]
  - key: spansieve.cost.self_hosted
    type: boolean
    stability: development
    brief: True if the call went to the address of a local model runner, so that no list price applies.
  - key: spansieve.cost.cache_write_1h_tokens
    type: int
    stability: development
    brief: The number of input tokens that were written to the provider's one-hour cache, which has a higher price.
    examples: [100]
  - key: spansieve.agent.step
    type: int
    stability: development
    brief: The position of a model call in its run, counting from 1. A tool run has the step of the model call that asked for it.
    examples: [3]
  - key: spansieve.agent.stop_reason
    type:
      members:
        - {id: completed, value: completed, stability: development, brief: "The agent gave its answer."}
        - {id: max_steps, value: max_steps, stability: development, brief: "The agent reached its step limit."}
        - {id: loop, value: loop, stability: development, brief: "The agent kept making the same tool call."}
        - {id: unfinished, value: unfinished, stability: development, brief: "The run ended on a request for a tool."}
        - {id: length, value: length, stability: development, brief: "The agent's last answer reached a token limit."}
        - {id: guardrail, value: guardrail, stability: development, brief: "A filter or guardrail stopped the agent."}
        - {id: needs_input, value: needs_input, stability: development, brief: "The agent is waiting for a person."}
        - {id: cancelled, value: cancelled, stability: development, brief: "The caller cancelled the run."}
        - {id: error, value: error, stability: development, brief: "The run failed."}
    stability: development
    brief: The reason why a run ended. It is set on the root. If the app sets a value, that value is kept.
  - key: spansieve.trace.input_tokens
    type: int
    stability: development
    brief: The total input tokens of a run's model calls. It is set on the root.
    examples: [5200]
  - key: spansieve.trace.output_tokens
    type: int
    stability: development
    brief: The total output tokens of a run's model calls. It is set on the root.
    examples: [310]
  - key: spansieve.trace.cost_usd
    type: double
    stability: development
    brief: The total cost in US dollars of a run's model calls. It is set on the root, unless the cost of a call is unknown.
    examples: [0.016]
  - key: spansieve.trace.unpriced_calls
    type: int
    stability: development
    brief: The number of a run's model calls whose cost is unknown. It is set on the root if there are any.
    examples: [1]
  - key: spansieve.trace.steps
    type: int
    stability: development
    brief: The number of model calls in a run. It is set on the root.
    examples: [4]
  - key: spansieve.trace.tool_calls
    type: int
    stability: development
    brief: The number of tool runs in a run. It is set on the root.
    examples: [3]
  - key: spansieve.trace.errors
    type: int
    stability: development
    brief: The number of failed model calls and tool runs in a run. It is set on the root.
    examples: [1]
  - key: spansieve.trace.incomplete
    type: boolean
    stability: development
    brief: True if the span was exported without its root, because the root had not arrived yet or had already been exported.
  - key: spansieve.run.input
    type: string
    stability: development
    brief: The user's newest message in a run, masked and cut to 2,000 bytes. It is set on the root.
    examples: ["Where is my order?"]
  - key: spansieve.run.output
    type: string
    stability: development
    brief: The answer of a run, masked and cut to 2,000 bytes. It is set on the root.
    examples: ["It ships today."]
  - key: spansieve.history.omitted
    type: int
    stability: development
    brief: "The number of earlier input messages that were left out of this span, because the destination has the setting `history: new` and was already sent them. It is 0 if only the system prompt or the tool definitions were left out."
    examples: [12]
  - key: spansieve.history.span_id
    type: string
    stability: development
    brief: The id of the span that contains the last of the messages that were left out.
    examples: ["00f067aa0ba902b7"]
  - key: spansieve.score
    type: template[double]
    stability: development
    brief: A score of the span, from 0 (worst) to 1 (best). The built-in names are `groundedness`, `answered`, `retrieval_relevance`, `tool_args` and `tool_result`. An app or the judge may add others.
    examples: [0.92]
  - key: spansieve.flag
    type: template[boolean]
    stability: development
    brief: True if a check found this problem. It is set on the span that has the problem and on the root of its run. The names are `ungrounded`, `refusal`, `truncated`, `filtered`, `empty_retrieval`, `tool_args_invalid`, `tool_error`, `tool_error_silent`, `loop`, `max_steps`, `unbacked_claim`, `unsourced_argument`, `injection`, `unresolved_error`, `off_topic_retrieval`, `empty_answer`, `wrong_language`, `prompt_leak`, `user_repeats`, `tool_call_as_text`, `unkept_promise`, `repetition`, `asks_for_human` and `rule.<name>`. Your scorers may add others. The judge sets `judge.<name>`, on its own span only.
  - key: spansieve.flagged
    type: boolean
    stability: development
    brief: True if the span has any flag.
  - key: spansieve.severity
    type:
      members:
        - {id: error, value: error, stability: development, brief: "The user was probably let down."}
        - {id: warning, value: warning, stability: development, brief: "Something went wrong, but the run probably still served the user."}
    stability: development
    brief: How bad a run's flags and failures are. It is set on the root of a run that has any.
  - key: spansieve.failure.id
    type: string
    stability: development
    brief: A keyed digest of a run's main cause, its tool, and the error's text without numbers, ids and personal data. Runs that went wrong in the same way have the same id. It is set on each root that has a severity.
    examples: ["5d41c07be2a9"]
  - key: spansieve.failure.cause
    type: string
    stability: development
    brief: The flag that is a run's main cause, or else its stop reason. It is `error` for a span that failed.
    examples: ["unresolved_error", "error"]
  - key: spansieve.failure.tool
    type: string
    stability: development
    brief: The tool that a run's main cause concerns, if that tool has a span.
    examples: ["issue_refund"]
  - key: spansieve.checked
    type: boolean
    stability: development
    brief: True if the checks have run on the span's raw text. If the span passes through spansieve again, the checks are skipped, because they would misjudge masked text. On an evaluation event, it means that the sidecar wrote the event.
  - key: spansieve.twin
    type: boolean
    stability: development
    brief: True on a duplicate span, which records a model call or tool run that another span already counts.
  - key: spansieve.policy.name
    type: string
    stability: development
    brief: The name of the policy that applied to an LLM span, or `default` if none matched. It is set only if `policies` is configured.
  - key: spansieve.mention
    type: template[string]
    stability: development
    brief: The hash of a pseudonym in the span, so that a backend can search for the pseudonym. `<name>` is the first two characters of the hash, so `<PERSON_ddda8a0fd0e8>` sets `spansieve.mention.dd` to `ddda8a0fd0e8`. If two pseudonyms start with the same two characters, the second is put in an event named `spansieve.mention`.
    examples: ["ddda8a0fd0e8"]
  - key: spansieve.pii.count
    type: int
    stability: development
    brief: The number of values masked in the span.
    examples: [2]
  - key: spansieve.pii.types
    type: string
    stability: development
    brief: The types of the values masked in the span, sorted and joined by commas.
    examples: ["EMAIL,PERSON"]
  - key: spansieve.pii.unread
    type: string
    stability: development
    brief: The scripts, such as `cyrillic`, of any text in the span whose language has no name detection. People's names in that text may be unmasked. The scripts are sorted and joined by commas.
    examples: ["cyrillic,latin"]
  - key: spansieve.repeated
    type: template[int]
    stability: development
    brief: A token count that another span already counts. It is moved here so that a sum of `gen_ai.usage.*` over all spans is right. For example, `gen_ai.usage.input_tokens` becomes `spansieve.repeated.usage.input_tokens`.
    examples: [5200]
  - key: spansieve.experiment.name
    type: string
    stability: development
    brief: The name of the experiment that the run belongs to.
    examples: ["baseline"]
  - key: spansieve.experiment.case
    type: string
    stability: development
    brief: The id of the dataset case that was run.
    examples: ["4bf92f35"]
  - key: spansieve.experiment.missing_tools
    type: string
    stability: development
    brief: The tools that the run called and that `replay` had no result for, sorted and joined by commas. The run's case is not judged.
    examples: ["refund_order"]
  - key: spansieve.experiment.repeat
    type: int
    stability: development
    brief: The number of this repetition, when an experiment runs each case several times.
    examples: [1]
