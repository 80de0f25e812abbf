"""One WebSocket to a server. Its imports wait until it is used, since they are an extra."""

import contextlib
import hashlib
import ssl
import time
from functools import cache
from typing import Any
from urllib.parse import urldefrag

from .library import PACKAGE, Error

PATIENCE = 60  # seconds
PING_PERIOD = 2


@cache
def message_types() -> dict[str, Any]:
    from google.protobuf import descriptor_pb2, message_factory  # type: ignore[import]

    files = descriptor_pb2.FileDescriptorSet.FromString((PACKAGE / "protocol.binpb").read_bytes())
    return dict(message_factory.GetMessages(list(files.file)))


class Connection:
    def __init__(self, invite: str) -> None:
        import websocket

        url, pin = urldefrag(invite.strip())
        # A pinned certificate proves the server in place of an authority.
        tls = {"cert_reqs": ssl.CERT_NONE, "check_hostname": False} if pin else {}
        self._failures = (websocket.WebSocketException, OSError)
        self._timeout = websocket.WebSocketTimeoutException
        try:
            self._socket = websocket.create_connection(
                url, PATIENCE, sslopt=tls, suppress_origin=True, redirect_limit=0
            )
        except (*self._failures, ValueError) as failure:
            raise Error(f"cannot join {url}: {failure}") from failure
        stream = self._socket.sock
        certificate = stream.getpeercert(True) if isinstance(stream, ssl.SSLSocket) else None
        if pin and hashlib.sha256(certificate or b"").hexdigest() != pin.lower():
            self.close()
            raise Error(f"{url} is not the server of this invite: its certificate differs")
        self._socket.settimeout(PING_PERIOD)
        self._sent_at = time.monotonic()

    def send(self, **request: Any) -> None:
        self._sent_at = time.monotonic()
        try:
            self._socket.send_binary(message_types()["tf.Request"](**request).SerializeToString())
        except self._failures as failure:
            raise Error(f"the connection is lost: {failure}") from failure

    def receive(self) -> Any:
        """Waits for a Report. It pings when that is due, since a server drops a silent client."""
        for _ in range(PATIENCE // PING_PERIOD):
            if time.monotonic() - self._sent_at >= PING_PERIOD:
                with contextlib.suppress(Error):  # a Refusal may yet be read, and say why
                    self.send(ping=1)
            try:
                report = message_types()["tf.Report"].FromString(self._socket.recv() or b"")
            except self._timeout:
                continue
            except self._failures as failure:
                raise Error(f"the connection is lost: {failure}") from failure
            if report.HasField("refusal"):
                raise Error(f"the server refuses: {report.refusal.reason}")
            return report
        raise Error("the server is silent")

    def close(self) -> None:
        self._socket.close()
