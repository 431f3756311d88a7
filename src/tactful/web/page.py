"""The page's files, and the routes that only the page uses. They are no part of the API, and may change."""

from dataclasses import asdict
from functools import cache, partial
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, FastAPI, Request, Response
from pydantic import Field

from tactful.bots.reply_rewriter import ReplyRewriter
from tactful.errors import TactfulError
from tactful.measure import questionnaire
from tactful.measure.analysis import Analysis
from tactful.measure.reader_files import file_names, reader_document
from tactful.measure.reader_fitting import Rating, fit_reader
from tactful.measure.scoring import DIGITS
from tactful.rewriting.editing.formality import formality_reasons
from tactful.rewriting.editing.source import Source
from tactful.rewriting.result import Alternative, Rewrite
from tactful.rewriting.rewriter import Rewriter
from tactful.strategies.catalogue import catalogue
from tactful.text.message import MAX_CHARACTERS
from tactful.web import limits
from tactful.web.bodies import Body, RewriteRequest, Term
from tactful.web.choices import choices_of
from tactful.web.comparing import CompareRequest, comparison_report
from tactful.web.lanes import Lanes
from tactful.web.replies import reply
from tactful.web.shelves import Shelves

_STATIC = Path(__file__).with_name("static")
# Not from the system's table, in which Windows may call a script plain text.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class Answers(Body):
    name: Term
    ratings: list[Annotated[int, Field(ge=1, le=7)] | None] = Field(max_length=questionnaire.LENGTH)


def page_files() -> dict[str, Path]:
    """Every file that is served, by its route."""
    files = {f"/static/{file.name}": file for file in _STATIC.iterdir() if file.suffix in _TYPES}
    return {"/": files.pop("/static/index.html"), **files}


def add_page(app: FastAPI, shelves: Shelves, lanes: Lanes) -> None:
    router = APIRouter(prefix="/page", include_in_schema=False)

    async def about_message(work: Any, body: RewriteRequest, request: Request) -> Response:
        lane, text = await lanes.choose(request, body), body.text or ""
        async with lane.place(request):
            return reply(await lane.run(lambda: work(body.prepare(shelves), text)))

    @router.get("/setup")
    async def setup() -> Response:
        return reply(_setup(shelves))

    @router.post("/suggest")
    async def suggest(body: RewriteRequest, request: Request) -> Response:
        return await about_message(_suggestion, body, request)

    @router.post("/perceive")
    async def perceive(body: RewriteRequest, request: Request) -> Response:
        return await about_message(_perception, body, request)

    @router.post("/reader")
    async def reader(body: Answers, request: Request) -> Response:
        async with lanes.medium.place(request) as lane:
            return reply(await lane.run(partial(_fitted, body)))

    @router.post("/compare")
    async def compare(body: CompareRequest, request: Request) -> Response:
        async with lanes.files.place(request) as lane:
            return reply({"report": await comparison_report(body, lane)})

    app.include_router(router)
    for route, file in page_files().items():
        app.add_route(route, _File(file.read_bytes(), _TYPES[file.suffix]).serve, include_in_schema=False)


class _File:
    def __init__(self, content: bytes, media_type: str) -> None:
        self._content, self._media_type = content, media_type

    async def serve(self, request: Request) -> Response:
        return Response(self._content, media_type=self._media_type)


@cache
def _questions() -> list[str]:
    return questionnaire.choose_messages()


def _setup(shelves: Shelves) -> dict[str, Any]:
    return {
        "strategies": {
            name: {"tone": strategy.tone, "explanation": strategy.explanation}
            for name, strategy in catalogue().items()
        },
        # The paper's linear average is a baseline for research, and no one to write to.
        "readers": {name: r.description for name, r in shelves.readers.named.items() if name != "average"},
        "channels": list(shelves.channels.named),
        "domains": list(shelves.domains.named),
        "questions": _questions(),
        "limits": {
            "characters": MAX_CHARACTERS,
            "fileBytes": limits.FILE_BYTES,
            "fileMessages": limits.FILE_MESSAGES,
        },
    }


def _suggestion(rewriter: Rewriter | ReplyRewriter, text: str) -> dict[str, Any]:
    """A rewrite and its alternatives, each as choices."""
    result, source = rewriter(text), Source(Analysis.of(text), rewriter.aim.keep)
    circumstance = rewriter.aim.circumstance
    separate = formality_reasons(source, rewriter.aim.formality)
    wordings: list[Rewrite | Alternative] = [result, *(result.alternatives or ())]
    versions = [
        {
            "choices": [
                list(map(asdict, each)) for each in choices_of(source.message, version.edits, separate)
            ],
            "after": version.after,
            "status": version.status,
        }
        for version in wordings
    ]
    return {
        "text": text,
        "versions": versions,
        "meant": round(circumstance.meant(source.analysis), DIGITS),
        "before": result.before,
        "at_risk": sorted(circumstance.banned & source.analysis.strategies),
        "warnings": list(map(asdict, result.warnings)),
    }


def _perception(rewriter: Rewriter | ReplyRewriter, text: str) -> dict[str, Any]:
    """What the receiver makes of a text, on the scale of a rewrite's `after`."""
    return {"perceived": round(rewriter.aim.circumstance.levels([Analysis.of(text)])[0], DIGITS)}


def _fitted(answers: Answers) -> dict[str, Any]:
    ratings = [
        Rating(text, questionnaire.SCALE.politeness(rating))
        for text, rating in zip(_questions(), answers.ratings, strict=False)
        if rating is not None
    ]
    if not ratings:
        raise TactfulError("No message was rated. Rate at least one.")
    reader = fit_reader(ratings, answers.name.strip() or "me")
    return {"reader": reader_document(reader), "file": file_names([reader.name])[0]}
