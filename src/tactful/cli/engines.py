"""How many messages each kind of --engine works on at a time."""

from tactful.running.threads import usable_cores
from tactful.services.chat import is_chat_spec

BUILT_IN = ("reword", "edits")


def threads_for(engine: str | None) -> int | None:
    """None for the built-in engines, which may use processes."""
    if engine is None or engine in BUILT_IN:
        return None
    if is_chat_spec(engine):
        from tactful.services.chat.endpoints import parse_endpoint

        return parse_endpoint(engine).requests
    return usable_cores()  # Each further process would load the model again.
