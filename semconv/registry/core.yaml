# The keys that spansieve uses from OpenTelemetry's core conventions.
file_format: definition/2
attributes:
  - key: user.id
    type: string
    stability: development
    brief: The id of the end user. The sidecar always replaces it with a pseudonym.
    examples: ["u-1042"]
  - key: session.id
    type: string
    stability: development
    brief: The id of the session. The sidecar copies it to `gen_ai.conversation.id` on LLM spans.
    examples: ["thread-17"]
  - key: error.type
    type: string
    stability: stable
    brief: The type of the error, or `_OTHER` if the type is unknown. It is present if and only if the operation failed.
    examples: ["TimeoutError"]
  - key: exception.type
    type: string
    stability: stable
    brief: The class of the exception. It is set on exception events.
    examples: ["ValueError"]
  - key: exception.message
    type: string
    stability: stable
    brief: The message of the exception. It is set on exception events.
    examples: ["no such order"]
  - key: exception.stacktrace
    type: string
    stability: stable
    brief: The stack trace of the exception. It is set on exception events.
    examples: ["Traceback (most recent call last): ..."]
  - key: service.name
    type: string
    stability: stable
    brief: The name of the service that sent the data. It is set on the resource.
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
  - key: process.exit.code
    type: int
    stability: development
    brief: The exit status of a command. The sidecar marks a tool run as failed unless it is 0.
    examples: [1]
  - key: mcp.method.name
    type: string
    stability: development
    brief: The MCP request. The sidecar counts an MCP server's spans as part of its client's run.
    examples: ["tools/call"]
