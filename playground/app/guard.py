"""Who may talk to the server: on loopback, only its own pages; beyond loopback, only those who hold the token."""

import ipaddress
import secrets
from urllib.parse import urlencode, urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


class Guard:
    """ASGI middleware in front of every page, file, download and socket."""

    def __init__(self, app: ASGIApp, token: str | None, port: int) -> None:
        self.app, self.token = app, token
        self.cookie = f"playground-token-{port}"  # Cookies are shared between the ports of one host.

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = None if scope["type"] == "lifespan" else self._answer(HTTPConnection(scope))
        if answer is None:
            await self.app(scope, receive, _unframeable(send))
        elif scope["type"] == "websocket":
            await WebSocketClose(1008)(scope, receive, send)
        else:
            await answer(scope, receive, send)

    def _answer(self, request: HTTPConnection) -> Response | None:
        """What to say in the app's place, or None to let the request through."""
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        if origin is not None and origin.partition("://")[2].lower() != host.lower():
            return PlainTextResponse("Another site may not use this app.", 403)
        if self.token is None:
            return None if is_loopback(_name_in(host)) else PlainTextResponse("Open this app as localhost.", 403)
        if self._matches(request.query_params.get("token")) and request.scope["type"] == "http":
            rest = urlencode([item for item in request.query_params.multi_items() if item[0] != "token"])
            page = request.scope["path"].strip("/")
            response = RedirectResponse(f"/{page if page.isalnum() else ''}{'?' * bool(rest)}{rest}", 303)
            response.set_cookie(self.cookie, self.token, httponly=True, samesite="lax")
            return response
        if self._matches(request.cookies.get(self.cookie)):
            return None
        return PlainTextResponse("This app needs its token. Open the link that it printed when it started.", 403)

    def _matches(self, given: str | None) -> bool:
        return secrets.compare_digest((given or "").encode(errors="replace"), (self.token or "").encode())


def _name_in(host: str) -> str | None:
    try:
        return urlsplit(f"//{host}").hostname
    except ValueError:
        return None


def _unframeable(send: Send) -> Send:
    """Another site must not be able to show the app in a frame, and so borrow the user's clicks."""

    async def sending(message: Scope) -> None:
        if message["type"] == "http.response.start":
            message["headers"] = [*message.get("headers", []), (b"x-frame-options", b"SAMEORIGIN")]
        await send(message)

    return sending
