import asyncio
import os
import sys

import pytest


@pytest.mark.needs_module("mcp")
def test_the_sdks_client_can_use_each_tool(tmp_path):
    from mcp import Client, StdioServerParameters

    (tmp_path / ".tactful.toml").write_text('[style.prefer]\nticket = "case"')
    arguments = ["-m", "tactful", "mcp"]
    server = StdioServerParameters(command=sys.executable, args=arguments, cwd=tmp_path, env=dict(os.environ))

    async def main():
        async with Client(server) as client:
            names = [tool.name for tool in (await client.list_tools()).tools]
            refusal = await client.call_tool("rewrite", {"text": "Hi", "to": 9})
            return refusal, {
                name: await client.call_tool(name, {"text": "The ticket is open."}) for name in names
            }

    refusal, results = asyncio.run(main())
    assert refusal.is_error and "from -3 to 3" in refusal.content[0].text
    assert list(results) == ["score", "rewrite", "check"]
    assert -3 < results["score"].structured_content["politeness"] < 3
    assert results["rewrite"].structured_content["rewrite"] == "The case is open."
    assert results["check"].structured_content["verdict"] == "revise"
