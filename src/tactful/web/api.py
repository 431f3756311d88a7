"""The routes under /v1, whose replies are the command line's records."""

from collections.abc import Callable
from functools import partial
from typing import Any

from fastapi import FastAPI, Request, Response
from pydantic import create_model

from tactful.measure.scoring import Score
from tactful.restyling import Restyle
from tactful.rewriting.result import Rewrite
from tactful.web import limits
from tactful.web.allowance import Allowance
from tactful.web.bodies import HasRecord, Messages, RestyleRequest, RewriteRequest, ScoreRequest
from tactful.web.checking import CheckRequest, Verdict
from tactful.web.lanes import Lanes
from tactful.web.replies import Error, reply
from tactful.web.shelves import Shelves

_REFUSALS = {
    401: "The server has a token, and the request does not bear it.",
    403: "The server is on loopback, and the Host or the Origin is foreign.",
    408: f"The body did not arrive within {limits.BODY_SECONDS} seconds.",
    413: f"The body is over {limits.BODY_BYTES:,} bytes.",
    422: "The body or an option is wrong, or a message or the batch is over its limit.",
    429: "The queue is full. Try again after `Retry-After` seconds.",
}


def add_api(app: FastAPI, shelves: Shelves, lanes: Lanes) -> None:
    async def answer(body: Messages, request: Request) -> Response:
        lane = await lanes.choose(request, body, rewrites=isinstance(body, RewriteRequest))
        async with lane.place(request):
            with Allowance() as allowance:
                if (text := body.text) is not None:
                    return reply(await lane.run(lambda: record(allowance.bound(body.prepare(shelves)), text)))
                process = allowance.bound(await lane.run(partial(body.prepare, shelves)))
                return reply({"results": await lane.map(partial(record, process), body.texts or ())})

    @app.post("/v1/score", operation_id="score", responses=_responses(Score))
    async def score(body: ScoreRequest, request: Request) -> Response:
        """Measure how polite and formal a message is, and find the words that make it so."""
        return await answer(body, request)

    @app.post("/v1/rewrite", operation_id="rewrite", responses=_responses(Rewrite))
    async def rewrite(body: RewriteRequest, request: Request) -> Response:
        """Edit a message to a level of politeness, or so that it lands as it was meant."""
        return await answer(body, request)

    @app.post("/v1/restyle", operation_id="restyle", responses=_responses(Restyle))
    async def restyle(body: RestyleRequest, request: Request) -> Response:
        """Put a message as a terse typist, or a careful writer, would."""
        return await answer(body, request)

    @app.post("/v1/check", operation_id="check", responses=_responses(Verdict))
    async def check(body: CheckRequest, request: Request) -> Response:
        """Tell whether a reply keeps to the house style, and fits the customer's message."""
        return await answer(body, request)

    @app.head("/health", include_in_schema=False)
    @app.get("/health", operation_id="health")
    async def health() -> dict[str, str]:
        """Answers once the encoder is loaded, however full the queues are. It needs no token."""
        return {"status": "ok", "version": app.version}


def record(process: Callable[[str], HasRecord], text: str) -> dict[str, Any]:
    return {"text": text} | process(text).to_record()


def _responses(result: Any) -> dict[int | str, dict[str, Any]]:
    batch = create_model(f"{result.__name__}Batch", results=(list[result], ...))
    done = {"model": result | batch, "description": "The record for `text`, or `results` for `texts`."}
    return {200: done, **{status: {"model": Error, "description": why} for status, why in _REFUSALS.items()}}
