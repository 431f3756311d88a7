"""Puts the API and the page together, behind the guard."""

from importlib.metadata import version
from typing import Any

from fastapi import FastAPI
from starlette.types import ASGIApp

from tactful.web.access import Access
from tactful.web.api import add_api
from tactful.web.guard import Guard
from tactful.web.lanes import Lanes
from tactful.web.languagetool import add_languagetool
from tactful.web.page import add_page, page_files
from tactful.web.replies import explain_errors
from tactful.web.shelves import Shelves

# Newer versions of FastAPI can export requests and errors, which may quote a message.
_NO_TELEMETRY: dict[str, Any] = {
    "telemetry": dict.fromkeys(("tracing", "metrics", "logs", "operation_spans", "auto_configure"), False)
}


def build_app(shelves: Shelves, access: Access, lanes: Lanes | None = None) -> ASGIApp:
    app = FastAPI(
        title="Tactful",
        summary="Measure how a message comes across, and change that without changing what it says.",
        description="Offsets count code points in the original message, end excluded.",
        version=version("tactful"),
        # FastAPI's own pages load their scripts from the network.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        **_NO_TELEMETRY,
    )
    lanes = lanes or Lanes()
    explain_errors(app)
    add_api(app, shelves, lanes)
    add_languagetool(app, lanes)
    add_page(app, shelves, lanes, access.pairing)
    _describe_token(app.openapi(), required=access.token is not None)
    app.add_middleware(Guard, access=access, open_paths={"/health", "/v2/languages", *page_files()})
    return app


def _describe_token(spec: dict[str, Any], required: bool) -> None:
    spec["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    for route in spec["paths"].values():
        if required and "post" in route:
            route["post"]["security"] = [{"token": []}]
