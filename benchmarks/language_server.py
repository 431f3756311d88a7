"""How long diagnostics take after a keystroke, as a real client sees it."""

import asyncio
import statistics
import sys
import time
from pathlib import Path

from lsprotocol import types
from pygls.lsp.client import LanguageClient

from benchmarks.record import record

LINES = Path(__file__).with_name("data") / "blunt_email.txt"
URI, WORDS = "untitled:draft", 5000
TYPED = "You broke the build again, so send me the logs."


def paragraphs() -> list[str]:
    """Each is unlike the others, so that none is spared by a cache."""
    lines, made = LINES.read_text(encoding="utf-8").splitlines(), []
    while sum(len(each.split()) for each in made) < WORDS:
        first = 5 * len(made) % len(lines)
        made.append(f"Item {len(made)} is open. {' '.join(lines[first : first + 5])}")
    return made


async def main() -> None:
    client, published = LanguageClient("benchmark", "1"), asyncio.Queue()
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: published.put_nowait(params))
    await client.start_io(sys.executable, "-m", "tactful", "lsp")
    await client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
    parts, times, start = paragraphs(), [], time.perf_counter()
    document = types.TextDocumentItem(URI, "markdown", 0, "\n\n".join(parts))
    client.text_document_did_open(types.DidOpenTextDocumentParams(document))
    findings, opening = len((await published.get()).diagnostics), time.perf_counter() - start
    for number, key in enumerate(f" {TYPED}", 1):
        parts[len(parts) // 2] += key
        changes, start = (
            [types.TextDocumentContentChangeWholeDocument("\n\n".join(parts))],
            time.perf_counter(),
        )
        version = types.VersionedTextDocumentIdentifier(number, URI)
        client.text_document_did_change(types.DidChangeTextDocumentParams(version, changes))
        await published.get()
        times.append(1000 * (time.perf_counter() - start))
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
    figures = {"opening_seconds": opening, "median_ms": statistics.median(times), "slowest_ms": max(times)}
    record("language_server", figures, words=WORDS, findings=findings, keystrokes=len(times))


if __name__ == "__main__":
    asyncio.run(main())
