"""tactful mcp"""

from tactful.cli.options import Style
from tactful.errors import require


def command(style: Style = None) -> None:
    """Offer score, rewrite and check to a language model: an MCP server on standard input and output."""
    from tactful.checking.settings import settings_for

    require("tactful.integrations.mcp_server", "mcp").build_server(settings_for(style)).run()
