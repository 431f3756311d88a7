"""The `edits` engine with a domain that `tactful fit domain` fits to SIMMC 2's training replies.

Run this file to fit it afresh, and to record how long the command takes on 30,000 different replies.
"""

import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

import tactful
from benchmarks.record import record
from tactful._storage import cache_folder
from tactful.bots.domain_files import load_domain
from tactful.datasets import simmc

REPLIES = 30_000


def domain_file() -> Path:
    return cache_folder() / "agents/shop.json"


def fit() -> float:
    """Returns the seconds that it took."""
    path = domain_file()
    path.parent.mkdir(parents=True, exist_ok=True)
    replies = "\n".join(list(dict.fromkeys(simmc.training_replies()))[:REPLIES])
    start = time.perf_counter()
    command = [sys.executable, "-m", "tactful", "fit", "domain", "-o", str(path)]
    subprocess.run(command, input=replies.encode(), check=True)
    return time.perf_counter() - start


def rewrite(exchanges: Sequence[simmc.Exchange], prompted: bool = True) -> list[str]:
    """Each reply after the bot's earlier ones and, if `prompted`, with the customer's last message."""
    if not domain_file().exists():
        fit()
    domain, outputs = load_domain(domain_file()), []
    history: list[str] = []
    for exchange in exchanges:
        history = [] if exchange.opens_conversation else history
        turn = (
            {"history": history, "prompt": exchange.history[-1] if prompted else None}
            if exchange.history
            else {}
        )
        outputs.append(tactful.rewrite(exchange.reply, engine="edits", domain=domain, **turn).rewrite)
        history.append(outputs[-1])
    return outputs


if __name__ == "__main__":
    seconds, fitted = fit(), load_domain(domain_file())
    record(
        "agents/domain-fitting",
        {"seconds": seconds, "phrases": len(fitted.phrases), "terms": len(fitted.terms)},
        replies=REPLIES,
    )
