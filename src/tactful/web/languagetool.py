"""LanguageTool's protocol, so that its clients show `check`'s findings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl

from fastapi import FastAPI, Request, Response

from tactful.checking.documents import check_document
from tactful.checking.findings import Finding
from tactful.checking.settings import Settings, load_settings
from tactful.errors import TactfulError
from tactful.text.edits import Edit
from tactful.web import limits
from tactful.web.annotated import Annotated
from tactful.web.lanes import MEDIUM_CHARACTERS, Lanes
from tactful.web.replies import refusal, reply

_VARIANTS = {
    "US": "US",
    "GB": "GB",
    "AU": "Australian",
    "CA": "Canadian",
    "NZ": "New Zealand",
    "ZA": "South African",
}
_LANGUAGES = {"en": "English", **{f"en-{code}": f"English ({name})" for code, name in _VARIANTS.items()}}
_CATEGORY = {"id": "TONE", "name": "Tone"}
_CONTEXT = 40


def add_languagetool(app: FastAPI, lanes: Lanes) -> None:
    @app.get("/v2/languages", include_in_schema=False)
    async def languages() -> Response:
        return reply([{"name": name, "code": "en", "longCode": code} for code, name in _LANGUAGES.items()])

    # Not by GET, which any web page can send with no Origin.
    @app.post("/v2/check", include_in_schema=False)
    async def check(request: Request) -> Response:
        body = await request.body()
        lane = lanes.long if len(body) > MEDIUM_CHARACTERS else lanes.medium
        async with lane.place(request):
            try:
                return reply(await lane.run(lambda: _answer(body, load_settings(), app.version)))
            except TactfulError as error:
                return refusal(400, str(error))


def _answer(body: bytes, settings: Settings, version: str) -> dict[str, Any]:
    form = dict(parse_qsl(body.decode("utf-8", "replace"), keep_blank_values=True))
    if ("text" in form) == ("data" in form):
        raise TactfulError("Give either 'text' or 'data', as a form: language=en-US&text=Send+it.")
    text = Annotated.of_text(form["text"]) if "text" in form else Annotated.of_data(form["data"])
    code = form.get("language", "auto")
    if code == "auto":
        code = next((each for each in _listed(form, "preferredVariants") if each in _LANGUAGES), "en-US")
    if form.get("level") == "picky":
        settings = replace(settings, instructions=True)
    # Clients send every paragraph of a document, so another language is no error. It has no findings.
    is_english = code.lower().partition("-")[0] == "en"
    # They also ask as one types, which leaves no time to reword.
    found = check_document(text.plain, "message", settings, engine="edits") if is_english else []
    findings = [finding for finding in found if _is_enabled(_rule_id(finding), form)]
    mended = [finding.edits if n < limits.SUGGESTIONS else () for n, finding in enumerate(findings)]
    language = {"name": _LANGUAGES.get(code, code), "code": code}
    return {
        "software": {
            "name": "Tactful",
            "version": version,
            "buildDate": "",
            "apiVersion": 1,
            "premium": False,
            "status": "",
        },
        "warnings": {"incompleteResults": len(findings) > limits.SUGGESTIONS},
        "language": language | {"detectedLanguage": language},
        "matches": [_match(text, *each) for each in zip(findings, mended, strict=True)],
    }


def _listed(form: Mapping[str, str], field: str) -> list[str]:
    return [name.strip() for name in form.get(field, "").split(",")]


def _is_enabled(rule: str, form: Mapping[str, str]) -> bool:
    def named(switch: str) -> bool:
        return rule in _listed(form, f"{switch}Rules") or _CATEGORY["id"] in _listed(
            form, f"{switch}Categories"
        )

    return not named("disabled") and (form.get("enabledOnly") not in ("true", "yes") or named("enabled"))


def _rule_id(finding: Finding) -> str:
    return f"TACTFUL_{finding.rule.upper().replace('-', '_')}"


def _match(text: Annotated, finding: Finding, edits: Sequence[Edit]) -> dict[str, Any]:
    """A match has one span, so it reaches over all the edits that go together."""
    start = min([finding.start, *(edit.start for edit in edits)])
    end = max([finding.end, *(edit.end for edit in edits)])
    replacement = text.edited(start, end, edits) if edits else None
    if replacement is None:
        start, end = finding.start, finding.end
    start, end = text.span(start, end)
    title = f"Tone: {finding.rule}"
    left = max(0, start - _CONTEXT)
    offset, length = text.units(start), text.units(end) - text.units(start)
    context = text.whole[left : end + _CONTEXT].replace("\n", " ")
    return {
        "message": finding.reason,
        "shortMessage": title,
        "offset": offset,
        "length": length,
        "replacements": [] if replacement is None else [{"value": replacement}],
        "context": {"text": context, "offset": offset - text.units(left), "length": length},
        "sentence": finding.text,
        "type": {"typeName": "Hint"},
        "rule": {"id": _rule_id(finding), "description": title, "issueType": "style", "category": _CATEGORY},
        "ignoreForIncompleteSentence": False,
        "contextForSureMatch": 0,
    }
