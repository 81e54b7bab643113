# The keys that spansieve uses from OpenTelemetry's core conventions.
file_format: definition/2
attributes:
  - key: user.id
    type: string
    stability: development
    brief: The end user. The sidecar always replaces it with a pseudonym.
    examples: ["u-1042"]
  - key: session.id
    type: string
    stability: development
    brief: The session. The sidecar copies it to `gen_ai.conversation.id` on LLM spans.
    examples: ["thread-17"]
  - key: error.type
    type: string
    stability: stable
    brief: The class of failure, or `_OTHER`. Present exactly when the operation failed.
    examples: ["TimeoutError"]
  - key: exception.type
    type: string
    stability: stable
    brief: On an exception event, the class of the exception.
    examples: ["ValueError"]
  - key: exception.message
    type: string
    stability: stable
    brief: On an exception event, its message.
    examples: ["no such order"]
  - key: exception.stacktrace
    type: string
    stability: stable
    brief: On an exception event, its stack trace.
    examples: ["Traceback (most recent call last): ..."]
  - key: service.name
    type: string
    stability: stable
    brief: On a resource, the service.
    examples: ["support-bot"]
  - key: server.address
    type: string
    stability: stable
    brief: The host that was called.
    examples: ["models.example.com"]
  - key: server.port
    type: int
    stability: stable
    brief: The port that was called.
    examples: [443]
  - key: mcp.method.name
    type: string
    stability: development
    brief: The MCP request. The sidecar counts an MCP server's spans as part of its client's run.
    examples: ["tools/call"]
