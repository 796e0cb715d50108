"""Turns away requests that another site has sent by way of the user's browser."""

from typing import Any
from urllib.parse import urlsplit

from tornado.httputil import HTTPServerRequest
from tornado.web import Application, RequestHandler

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")


class Plain(RequestHandler):
    """A page that says why there is nothing to see."""

    def initialize(self, status: int) -> None:
        self._status = status

    def prepare(self) -> None:
        self.set_status(self._status)
        page = self.settings["voila_jinja2_env"].get_template("error.html")
        self.finish(page.render(status_code=self._status, base_url="/"))


class Guarded(Application):
    """With no token, a foreign Host can only be another site's name pointed at this machine."""

    def find_handler(self, request: HTTPServerRequest, **kwargs: Any) -> Any:
        origin = request.headers.get("Origin")
        foreign_host = (
            not self.settings["allow_remote_access"] and request.host_name not in LOOPBACK
        )
        if foreign_host or (origin and urlsplit(origin).netloc != request.host):
            return self.get_handler_delegate(request, Plain, {"status": 403})
        return super().find_handler(request, **kwargs)
