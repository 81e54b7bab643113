"""The reasons to refuse a request, each with its HTTP and gRPC status. No message may quote the request."""

from google.rpc import code_pb2, error_details_pb2, status_pb2

# Keep this short. The Python SDK retries for ten seconds, and gives up at once if the delay would end after that.
RETRY_SECONDS = 2


class Refusal(Exception):
    http_status: int
    grpc_code: int
    reason: str

    def status(self) -> status_pb2.Status:
        return status_pb2.Status(code=self.grpc_code, message=str(self))


class BadData(Refusal):
    http_status, grpc_code, reason = 400, code_pb2.INVALID_ARGUMENT, "bad_data"

    def status(self) -> status_pb2.Status:
        status = super().status()
        status.details.add().Pack(error_details_pb2.BadRequest(field_violations=[{"description": str(self)}]))
        return status


class Unauthenticated(Refusal):
    http_status, grpc_code, reason = 401, code_pb2.UNAUTHENTICATED, "unauthenticated"


class WrongMethod(Refusal):
    http_status, grpc_code, reason = 405, code_pb2.UNIMPLEMENTED, "wrong_method"


class RequestTooLarge(Refusal):
    http_status, grpc_code, reason = 413, code_pb2.RESOURCE_EXHAUSTED, "too_large"


class UnsupportedType(Refusal):
    http_status, grpc_code, reason = 415, code_pb2.INVALID_ARGUMENT, "unsupported_type"


class TryLater(Refusal):
    """The status is 503, because Python SDKs up to 1.44 do not retry a 429."""

    http_status, grpc_code = 503, code_pb2.UNAVAILABLE

    def __init__(self, message: str, reason: str) -> None:
        super().__init__(message)
        self.reason = reason

    def status(self) -> status_pb2.Status:
        status = super().status()
        status.details.add().Pack(retry_info())
        return status


def retry_info() -> error_details_pb2.RetryInfo:
    return error_details_pb2.RetryInfo(retry_delay={"seconds": RETRY_SECONDS})
