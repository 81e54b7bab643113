"""The keys of OpenTelemetry's conventions and our own. They need no translating."""

from spansieve.normalise.mapping import Dialect, Holds, Use

OTHER_WORK_KEYS = ("db.system", "db.system.name", "messaging.system", "http.route")  # of spans that call no model
URL_KEYS = ("url.full", "http.url")

DIALECT = Dialect(
    content={
        Holds.SYSTEM: "gen_ai.system_instructions gen_ai.tool.(definitions|description) spansieve.prompt.template",
        Holds.VARIABLES: "gen_ai.prompt.variables",
        Holds.HISTORY: "gen_ai.input.messages",
        Holds.ANSWER: "gen_ai.output.messages",
        Holds.ARGUMENTS: "gen_ai.tool.call.arguments",
        Holds.RESULTS: "gen_ai.tool.call.result",
        Holds.INPUT: "gen_ai.retrieval.query.text spansieve.run.input",
        Holds.OUTPUT: "spansieve.run.output",
        Holds.DOCUMENTS: "gen_ai.retrieval.documents",
        # An error message can quote any content, and is copied to the spans above.
        Holds.ANYTHING: "exception.(message|stacktrace) error.message gen_ai.memory.(query.text|records)",
    },
    metadata=r"""gen_ai.(output.type|tool.(type|call.id)|evaluation.(name|score.\w+)|usage.*|(agent|prompt).version)
        gen_ai.(operation|provider|tool|agent|prompt|workflow).name gen_ai.(conversation|response|agent|data_source).id
        gen_ai.(request|response).model gen_ai.request.(encoding_formats|reasoning(\w+)?) gen_ai.response.finish_reasons
        gen_ai.(response.status|request.reasoning.level|transfer.(mode|target.name)|(skill|main_agent).name)
        gen_ai.(request.previous_response|realtime_session|main_agent|memory.(store|record)).id
        spansieve.(stop_reason|prompt.(template_)?hash|agent.\w+|pii.\w+|(experiment|repeated|score|flag|cost).*)
        spansieve.(severity|failure.(id|cause|tool))
        (*.)?((end)?user|session|thread|conversation)(.id|_id|Id) *.prompt_version
        (error|exception).type exception.escaped event.name server.(address|port) http.(route|request.method|method)
        url.scheme db.system(.name)? (network|rpc|service|deployment|thread|otel.scope).[\w.]+
        code.(function|file|namespace)([\w.]+)?""",
    identifiers=r"""gen_ai.(operation|provider|tool|agent|prompt|evaluation|workflow).name
        gen_ai.(request|response).model gen_ai.(response.(id|finish_reasons)|tool.(type|call.id)|usage.*)
        spansieve.(stop_reason|agent.st\w+|prompt.(template_)?hash|pii.\w+|(trace|repeated|cost).*)
        gen_ai.(skill|main_agent|transfer.target).name spansieve.(severity|failure.(id|cause|tool))
        (error|exception).type (service|telemetry|process.runtime).[\w.]+""",
    user_ids="((*)?[._-])?((end_?)?user[._-]?id|safety_identifier) process.(owner|(real_|saved_)?user.name)",
    names={
        Use.MODEL: "gen_ai.request.model gen_ai.response.model",
        Use.PROVIDER: "gen_ai.provider.name",
        Use.RUN_WIDE: "gen_ai.conversation.id gen_ai.agent.name gen_ai.prompt.name gen_ai.prompt.version",
        Use.REQUEST_PREFIX: "gen_ai.request. gen_ai.prompt",
        Use.USAGE_PREFIX: "gen_ai.usage. gen_ai.response.",
        Use.HISTORY: "gen_ai.input.messages",
        Use.SETUP: "gen_ai.system_instructions gen_ai.tool.definitions",
        Use.FRAMEWORK_PREFIX: "gen_ai.operation.name",
    },
)
