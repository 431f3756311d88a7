"""Offers score, rewrite and check to a language model, as the tools of an MCP server."""

from collections.abc import Callable
from importlib.metadata import version
from typing import Annotated, Any, Literal

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from tactful import _api
from tactful.checking.settings import Settings
from tactful.checking.verdicts import verdict_on
from tactful.errors import TactfulError

Text = Annotated[str, Field(description="The message, in English.")]
Prompt = Annotated[str | None, Field(description="The customer's message that this one answers, if any.")]
Level = Annotated[
    Literal["direct", "firm", "neutral", "polite", "very-polite"] | float | None,
    Field(description="The politeness to reach: a level, or a number from -3 to 3. By default, polite."),
]
_READS_ONLY = ToolAnnotations(read_only_hint=True, idempotent_hint=True, open_world_hint=False)


def build_server(settings: Settings) -> MCPServer:
    """No tool takes a path or an address, so a model cannot make it open a file or send text anywhere."""
    server = MCPServer(
        "tactful",
        instructions="Check a draft before you send it. Offsets count code points, with the end excluded.",
        version=version("tactful"),
        log_level="WARNING",
    )

    @server.tool(annotations=_READS_ONLY)
    def score(text: Text) -> dict[str, Any]:
        """Measure how polite and formal a message is, each from -3 to 3, and find the words that sting."""
        return _record(lambda: _api.score(text))

    @server.tool(annotations=_READS_ONLY)
    def rewrite(
        text: Text,
        to: Level = None,
        formality: Annotated[
            Literal["formal", "casual"] | None, Field(description="Move the formality.")
        ] = None,
        keep: Annotated[list[str] | None, Field(description="Terms never to change.")] = None,
        prompt: Prompt = None,
    ) -> dict[str, Any]:
        """Change how a message comes across, within the house style, without changing what it says."""
        options = _api.StyledOptions(formality=formality, keep=keep or (), prompt=prompt, style=settings)
        return _record(lambda: _api.rewrite(text, to, **options))

    @server.tool(annotations=_READS_ONLY)
    def check(text: Text, prompt: Prompt = None) -> dict[str, Any]:
        """Hold a reply to the house style. Gives a verdict (pass, revise or block), findings and feedback."""
        return _record(lambda: verdict_on(text, prompt, settings))

    return server


def _record(work: Callable[[], Any]) -> dict[str, Any]:
    try:
        return dict(work().to_record())
    except TactfulError as error:
        raise ToolError(str(error)) from error
