# The `gen_ai.*` keys of OpenTelemetry's GenAI conventions 0.1.0. They are listed here, not imported, so that the
# registry resolves offline.
file_format: definition/2
attributes:
  - key: gen_ai.operation.name
    type:
      members:
        - {id: chat, value: chat, stability: development, brief: "A model call with messages."}
        - {id: text_completion, value: text_completion, stability: development, brief: "A model call with a single prompt string."}
        - {id: generate_content, value: generate_content, stability: development, brief: "A multimodal model call."}
        - {id: realtime_inference, value: realtime_inference, stability: development, brief: "A model's turn in a live session."}
        - {id: embeddings, value: embeddings, stability: development, brief: "A model call that returns vectors."}
        - {id: execute_tool, value: execute_tool, stability: development, brief: "A tool run."}
        - {id: retrieval, value: retrieval, stability: development, brief: "A search for documents."}
        - {id: invoke_agent, value: invoke_agent, stability: development, brief: "A run in which a model chooses the steps."}
        - {id: invoke_workflow, value: invoke_workflow, stability: development, brief: "A run in which the app's code chooses the steps."}
        - {id: create_agent, value: create_agent, stability: development, brief: "The creation of an agent."}
        - {id: plan, value: plan, stability: development, brief: "A stage in which an agent plans its next actions."}
        - {id: fetch_response, value: fetch_response, stability: development, brief: "The fetching of an answer that was made earlier. It reports no tokens."}
        - {id: user_speech, value: user_speech, stability: development, brief: "A user's turn in a live session."}
        - {id: search_memory, value: search_memory, stability: development, brief: "A search of an agent's memory."}
        - {id: create_memory, value: create_memory, stability: development, brief: "The creation of memory records."}
        - {id: update_memory, value: update_memory, stability: development, brief: "A change to memory records."}
        - {id: upsert_memory, value: upsert_memory, stability: development, brief: "The creation or change of memory records."}
        - {id: delete_memory, value: delete_memory, stability: development, brief: "The deletion of memory records."}
        - {id: create_memory_store, value: create_memory_store, stability: development, brief: "The creation of a memory store."}
        - {id: delete_memory_store, value: delete_memory_store, stability: development, brief: "The deletion of a memory store."}
    stability: development
    brief: The kind of work that the span records. Libraries may also send values that are not in the list.
  - key: gen_ai.provider.name
    type: string
    stability: development
    brief: The provider that serves the model, such as `openai`.
    examples: ["openai", "aws.bedrock"]
  - key: gen_ai.request.model
    type: string
    stability: development
    brief: The model that the request named.
    examples: ["gpt-4o"]
  - key: gen_ai.request.max_tokens
    type: int
    stability: development
    brief: The maximum number of tokens that the model may generate.
    examples: [1024]
  - key: gen_ai.request.temperature
    type: double
    stability: development
    brief: The sampling temperature.
    examples: [0.2]
  - key: gen_ai.request.top_p
    type: double
    stability: development
    brief: The nucleus sampling threshold.
    examples: [0.9]
  - key: gen_ai.request.top_k
    type: int
    stability: development
    brief: The number of most likely tokens that the model samples from.
    examples: [40]
  - key: gen_ai.request.frequency_penalty
    type: double
    stability: development
    brief: The frequency penalty.
    examples: [0.1]
  - key: gen_ai.request.presence_penalty
    type: double
    stability: development
    brief: The presence penalty.
    examples: [0.1]
  - key: gen_ai.request.seed
    type: int
    stability: development
    brief: The sampling seed.
    examples: [7]
  - key: gen_ai.request.choice.count
    type: int
    stability: development
    brief: The number of alternative answers (choices) that the request asked for.
    examples: [2]
  - key: gen_ai.request.stop_sequences
    type: string[]
    stability: development
    brief: The strings that make the model stop generating.
    examples: [["END"]]
  - key: gen_ai.request.stream
    type: boolean
    stability: development
    brief: True if the answer was streamed.
  - key: gen_ai.response.model
    type: string
    stability: development
    brief: The model that answered.
    examples: ["gpt-4o-2024-08-06"]
  - key: gen_ai.response.id
    type: string
    stability: development
    brief: The provider's id for the answer.
    examples: ["chatcmpl-123"]
  - key: gen_ai.response.finish_reasons
    type: string[]
    stability: development
    brief: The reason why each choice ended, spelled as the provider or library spells it.
    examples: [["stop"]]
  - key: gen_ai.response.time_to_first_chunk
    type: double
    stability: development
    brief: The time in seconds from the start of a streamed call to its first chunk of output.
    examples: [0.42]
  - key: gen_ai.output.type
    type: string
    stability: development
    brief: The kind of output that the request asked for, such as `text` or `json`.
    examples: ["text", "json"]
  - key: gen_ai.usage.input_tokens
    type: int
    stability: development
    brief: The number of input tokens, including those read from or written to the cache.
    examples: [1000]
  - key: gen_ai.usage.output_tokens
    type: int
    stability: development
    brief: The number of output tokens, including reasoning tokens.
    examples: [200]
  - key: gen_ai.usage.cache_read.input_tokens
    type: int
    stability: development
    brief: The number of input tokens that were read from the provider's cache.
    examples: [600]
  - key: gen_ai.usage.cache_write.input_tokens
    type: int
    stability: development
    brief: The number of input tokens that were written to the provider's cache.
    examples: [100]
  - key: gen_ai.usage.reasoning.output_tokens
    type: int
    stability: development
    brief: The number of output tokens that were spent on reasoning.
    examples: [64]
  - key: gen_ai.usage.audio.input_tokens
    type: int
    stability: development
    brief: The number of audio input tokens.
    examples: [400]
  - key: gen_ai.usage.audio.cache_read.input_tokens
    type: int
    stability: development
    brief: The number of audio input tokens that were read from the provider's cache.
    examples: [100]
  - key: gen_ai.usage.audio.output_tokens
    type: int
    stability: development
    brief: The number of audio output tokens.
    examples: [100]
  - key: gen_ai.usage.image.input_tokens
    type: int
    stability: development
    brief: The number of image input tokens.
    examples: [400]
  - key: gen_ai.usage.image.cache_read.input_tokens
    type: int
    stability: development
    brief: The number of image input tokens that were read from the provider's cache.
    examples: [100]
  - key: gen_ai.usage.image.output_tokens
    type: int
    stability: development
    brief: The number of image output tokens.
    examples: [100]
  - key: gen_ai.input.messages
    type: any
    stability: development
    brief: The messages that were sent to the model, as a JSON list of `{role, parts}`.
  - key: gen_ai.output.messages
    type: any
    stability: development
    brief: The model's answer, as a JSON list with one `{role, parts}` for each choice.
  - key: gen_ai.system_instructions
    type: any
    stability: development
    brief: The system prompt, if it was sent separately from the messages, as a JSON list of parts.
  - key: gen_ai.prompt.name
    type: string
    stability: development
    brief: The name of the prompt template.
    examples: ["support"]
  - key: gen_ai.prompt.version
    type: string
    stability: development
    brief: The version of the prompt template.
    examples: ["v3"]
  - key: gen_ai.prompt.variables
    type: any
    stability: development
    brief: The values filled into the template, as a JSON object.
  - key: gen_ai.conversation.id
    type: string
    stability: development
    brief: The id of the conversation or session.
    examples: ["thread-17"]
  - key: gen_ai.agent.name
    type: string
    stability: development
    brief: The name of the agent or workflow.
    examples: ["support"]
  - key: gen_ai.agent.id
    type: string
    stability: development
    brief: The id of a hosted agent.
    examples: ["asst_17"]
  - key: gen_ai.agent.description
    type: string
    stability: development
    brief: A description of what the agent does.
    examples: ["Answers questions about orders."]
  - key: gen_ai.agent.version
    type: string
    stability: development
    brief: The version of the agent.
    examples: ["2"]
  - key: gen_ai.tool.name
    type: string
    stability: development
    brief: The name of the tool.
    examples: ["find_order"]
  - key: gen_ai.tool.type
    type: string
    stability: development
    brief: The kind of tool, such as `function`.
    examples: ["function"]
  - key: gen_ai.tool.description
    type: string
    stability: development
    brief: The description of the tool that the model was given.
    examples: ["Looks up an order."]
  - key: gen_ai.tool.definitions
    type: any
    stability: development
    brief: The tools that were offered to the model, as a JSON list of `{type, name, description, parameters}`.
  - key: gen_ai.tool.call.id
    type: string
    stability: development
    brief: The id that the model gave to the tool call.
    examples: ["call_1"]
  - key: gen_ai.tool.call.arguments
    type: any
    stability: development
    brief: The arguments of the tool call, as the model wrote them.
  - key: gen_ai.tool.call.result
    type: any
    stability: development
    brief: The value that the tool returned.
  - key: gen_ai.data_source.id
    type: string
    stability: development
    brief: The index or store that was searched.
    examples: ["help-centre"]
  - key: gen_ai.retrieval.query.text
    type: string
    stability: development
    brief: The search query.
    examples: ["refund policy"]
  - key: gen_ai.retrieval.top_k
    type: int
    stability: development
    brief: The number of documents that the search asked for.
    examples: [5]
  - key: gen_ai.retrieval.documents
    type: any
    stability: development
    brief: The documents that were found, as a JSON list of `{id, score, content}`. A field is left out if the library did not record it.
  - key: gen_ai.embeddings.dimension.count
    type: int
    stability: development
    brief: The number of dimensions of each embedding vector.
    examples: [1536]
  - key: gen_ai.request.previous_response.id
    type: string
    stability: development
    brief: The id of the earlier answer that the request continues.
    examples: ["resp_17"]
  - key: gen_ai.request.reasoning.level
    type: string
    stability: development
    brief: How much reasoning the request asked for.
    examples: ["high"]
  - key: gen_ai.request.stream_cursor
    type: string
    stability: development
    brief: The position at which a stream was resumed.
    examples: ["42"]
  - key: gen_ai.request.encoding_formats
    type: string[]
    stability: development
    brief: The formats in which embedding vectors were asked for.
    examples: [["float"]]
  - key: gen_ai.response.status
    type: string
    stability: development
    brief: The state of the answer, such as `completed`. The sidecar marks a `failed` call as an error.
    examples: ["completed"]
  - key: gen_ai.usage.text.input_tokens
    type: int
    stability: development
    brief: The number of text input tokens.
    examples: [400]
  - key: gen_ai.usage.text.cache_read.input_tokens
    type: int
    stability: development
    brief: The number of text input tokens that were read from the provider's cache.
    examples: [100]
  - key: gen_ai.usage.text.output_tokens
    type: int
    stability: development
    brief: The number of text output tokens.
    examples: [100]
  - key: gen_ai.token.modality
    type: string
    stability: development
    brief: A label of the token counters, which is `text`, `image`, `audio` or `unknown`.
    examples: ["text"]
  - key: gen_ai.input.messages_ref
    type: string
    stability: development
    brief: The address of an upload that holds the input messages. The sidecar cannot mask the upload.
    examples: ["s3://traces/17.json"]
  - key: gen_ai.output.messages_ref
    type: string
    stability: development
    brief: The address of an upload that holds the answer. The sidecar cannot mask the upload.
    examples: ["s3://traces/17.json"]
  - key: gen_ai.system_instructions_ref
    type: string
    stability: development
    brief: The address of an upload that holds the system prompt. The sidecar cannot mask the upload.
    examples: ["s3://traces/17.json"]
  - key: gen_ai.tool.definitions_ref
    type: string
    stability: development
    brief: The address of an upload that holds the tool definitions. The sidecar cannot mask the upload.
    examples: ["s3://traces/17.json"]
  - key: gen_ai.conversation.compacted
    type: boolean
    stability: development
    brief: True if the history was shortened before the call.
  - key: gen_ai.realtime_session.id
    type: string
    stability: development
    brief: The id of a live session.
    examples: ["sess_17"]
  - key: gen_ai.main_agent.id
    type: string
    stability: development
    brief: The id of the agent that the service runs. It is set on the resource.
    examples: ["agent_17"]
  - key: gen_ai.main_agent.name
    type: string
    stability: development
    brief: The name of the agent that the service runs. It is set on the resource.
    examples: ["support"]
  - key: gen_ai.main_agent.description
    type: string
    stability: development
    brief: A description of the agent that the service runs. It is set on the resource.
    examples: ["Answers questions about orders."]
  - key: gen_ai.transfer.mode
    type: string
    stability: development
    brief: How a tool hands work to another agent, which is `return_to_caller` or `pass_control`.
    examples: ["pass_control"]
  - key: gen_ai.transfer.target.name
    type: string
    stability: development
    brief: The agent that a tool hands work to.
    examples: ["billing"]
  - key: gen_ai.skill.name
    type: string
    stability: development
    brief: The name of the skill that a tool loads or reads.
    examples: ["refunds"]
  - key: gen_ai.skill.description
    type: string
    stability: development
    brief: The description of the skill.
    examples: ["Explains how to refund an order."]
  - key: gen_ai.skill.source.uri
    type: string
    stability: development
    brief: The address that the skill was loaded from.
    examples: ["file:///skills/refunds"]
  - key: gen_ai.skill.resource.name
    type: string
    stability: development
    brief: The name of the skill's resource that was read.
    examples: ["policy.md"]
  - key: gen_ai.memory.store.id
    type: string
    stability: development
    brief: The id of the memory store.
    examples: ["store_17"]
  - key: gen_ai.memory.record.id
    type: string
    stability: development
    brief: The id of the memory record.
    examples: ["mem_17"]
  - key: gen_ai.memory.record.count
    type: int
    stability: development
    brief: The number of memory records that the operation concerned.
    examples: [3]
  - key: gen_ai.memory.query.text
    type: string
    stability: development
    brief: The query of a memory search.
    examples: ["preferred language"]
  - key: gen_ai.memory.records
    type: any
    stability: development
    brief: The memory records that were written or found.
  - key: gen_ai.evaluation.name
    type: string
    stability: development
    brief: The name of the check or score, such as `groundedness`. It is set on evaluation events.
    examples: ["groundedness"]
  - key: gen_ai.evaluation.score.value
    type: double
    stability: development
    brief: The score as a number. It is set on evaluation events.
    examples: [0.92]
  - key: gen_ai.evaluation.score.label
    type: string
    stability: development
    brief: The result as a word, such as `pass` or the name of a flag. It is set on evaluation events.
    examples: ["pass"]
  - key: gen_ai.evaluation.explanation
    type: string
    stability: development
    brief: The reason for the result. It is set on evaluation events.
    examples: ["The answer was cut off."]
events:
  - name: gen_ai.evaluation.result
    stability: development
    brief: This event records one score, one piece of user feedback, or the reason for one flag.
    attributes:
      - {ref: gen_ai.evaluation.name, requirement_level: required}
      - {ref: gen_ai.evaluation.score.value, requirement_level: recommended}
      - {ref: gen_ai.evaluation.score.label, requirement_level: recommended}
      - {ref: gen_ai.evaluation.explanation, requirement_level: recommended}
