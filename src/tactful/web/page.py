"""The page's files, and the routes that only it and the extension use. They are no part of the API."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, FastAPI, Request, Response
from pydantic import Field

from tactful.errors import TactfulError
from tactful.measure import questionnaire
from tactful.measure.reader_files import file_names, reader_document
from tactful.measure.reader_fitting import Rating, fit_reader
from tactful.strategies.catalogue import catalogue
from tactful.text.message import MAX_CHARACTERS, reading
from tactful.web import limits
from tactful.web.allowance import Allowance
from tactful.web.bodies import Body, RewriteRequest, Term
from tactful.web.comparing import CompareRequest, comparison_report
from tactful.web.lanes import Lanes
from tactful.web.pairing import EXTENSION, Pairing
from tactful.web.replies import reply
from tactful.web.shelves import Shelves
from tactful.web.suggestions import AnyRewriter, perception, suggestion, wordings

_WEB = Path(__file__).parent
# An extension can load nothing from outside its folder, so what it shares with the page lies there.
_FOLDERS = (_WEB / "static", EXTENSION / "shared")
# Not from the system's table, in which Windows may call a script plain text.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class Answers(Body):
    name: Term
    ratings: list[Annotated[int, Field(ge=1, le=7)] | None] = Field(max_length=questionnaire.LENGTH)


class Challenge(Body):
    challenge: Term


def page_files() -> dict[str, Path]:
    """Every file that is served, by its route."""
    found = (file for folder in _FOLDERS for file in folder.iterdir() if file.suffix in _TYPES)
    files = {f"/{file.relative_to(_WEB).as_posix()}": file for file in found}
    return {"/": files.pop("/static/index.html"), **files}


def add_page(app: FastAPI, shelves: Shelves, lanes: Lanes, pairing: Pairing | None) -> None:
    router = APIRouter(prefix="/page", include_in_schema=False)

    async def about_message(
        work: Callable[[AnyRewriter, str], dict[str, Any]], body: RewriteRequest, request: Request
    ) -> Response:
        lane, text = await lanes.choose(request, body, rewrites=work is not perception), body.text or ""

        def answer() -> dict[str, Any]:
            with reading(bool(body.read_all)):
                return work(allowance.bound(body.prepare(shelves)), text)

        async with lane.place(request):
            with Allowance() as allowance:
                return reply(await lane.run(answer))

    @router.get("/setup")
    async def setup() -> Response:
        return reply(_setup(shelves))

    @router.post("/proof")
    async def proof(body: Challenge) -> Response:
        return reply({"proof": pairing and pairing.proof(body.challenge)})

    @router.post("/suggest")
    async def suggest(body: RewriteRequest, request: Request) -> Response:
        return await about_message(suggestion, body, request)

    @router.post("/wordings")
    async def other_wordings(body: RewriteRequest, request: Request) -> Response:
        return await about_message(wordings, body, request)

    @router.post("/perceive")
    async def perceive(body: RewriteRequest, request: Request) -> Response:
        return await about_message(perception, body, request)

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
