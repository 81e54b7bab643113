"""Access control for both receivers: TLS, client certificates and a token."""

import base64
import hmac
import ssl
from contextlib import suppress

import grpc

from spansieve.config.errors import UsageError
from spansieve.config.keys import read_secret
from spansieve.config.sidecar import AccessSettings
from spansieve.server.refusals import Unauthenticated

MIN_TOKEN_LENGTH = 16


class Access:
    def __init__(self, settings: AccessSettings) -> None:
        self._token = _token(settings)
        self.http_tls: ssl.SSLContext | None = None
        self.grpc_tls: grpc.ServerCredentials | None = None
        self.is_open = self._token is None and not settings.client_ca_file
        self._switched_off = [each is None for each in (self._token, settings.cert_file, settings.client_ca_file)]
        if settings.cert_file and settings.key_file:
            try:
                self.http_tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
                self.http_tls.load_cert_chain(settings.cert_file, settings.key_file, password="")
                client_ca = settings.client_ca_file.read_bytes() if settings.client_ca_file else None
                if settings.client_ca_file:
                    self.http_tls.load_verify_locations(settings.client_ca_file)
                    self.http_tls.verify_mode = ssl.CERT_REQUIRED
                identity = (settings.key_file.read_bytes(), settings.cert_file.read_bytes())
            except OSError as error:
                raise UsageError(f"cannot load the PEM files under `access`: {error.strerror}") from None
            self._context = self.http_tls
            self._certificates = grpc.ssl_server_certificate_configuration([identity], client_ca)
            # Both servers fetch the certificates at each handshake, so a reload affects only new connections.
            self.http_tls.sni_callback = lambda connection, *_: setattr(connection, "context", self._context)
            self.grpc_tls = grpc.dynamic_ssl_server_credentials(
                self._certificates, lambda: self._certificates, client_ca is not None
            )

    def replacement(self, settings: AccessSettings) -> "Access":
        """A reload may not switch a protection on or off: connections are open, and the file may be half written."""
        replacement = Access(settings)
        if replacement._switched_off != self._switched_off:
            raise UsageError("switching TLS, client certificates or the token on or off needs a restart")
        return replacement

    def switch_to(self, replacement: "Access") -> None:
        self._token = replacement._token
        if self.http_tls:
            self._context, self._certificates = replacement._context, replacement._certificates

    def check(self, authorization: str) -> None:
        """Langfuse's SDK can send only Basic credentials, so the token is also taken as their password."""
        if self._token is None:
            return
        scheme, _, credentials = authorization.partition(" ")
        offered = b""
        with suppress(ValueError):
            if scheme.lower() == "bearer":
                offered = credentials.strip().encode()
            elif scheme.lower() == "basic":
                offered = base64.b64decode(credentials).partition(b":")[2]
        if not hmac.compare_digest(offered, self._token):
            raise Unauthenticated("send the sidecar's token as `Authorization: Bearer TOKEN`")


def _token(settings: AccessSettings) -> bytes | None:
    if settings.token is not None:
        token = settings.token.get_secret_value().strip()
    elif settings.token_file:
        token = read_secret(settings.token_file)
    else:
        return None
    if len(token) < MIN_TOKEN_LENGTH:
        raise UsageError(f"the access token needs {MIN_TOKEN_LENGTH} characters or more; try `openssl rand -hex 32`")
    return token.encode()
