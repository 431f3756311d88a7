"""How many messages each kind of --engine works on at a time."""

from tactful.running.threads import usable_cores
from tactful.services.chat import is_chat_spec


def threads_for(engine: str) -> int | None:
    """None for the built-in engine, which may use processes. Each further one would load a model again."""
    if is_chat_spec(engine):
        from tactful.services.chat.endpoints import parse_endpoint

        return parse_endpoint(engine).requests
    return None if engine == "edits" else usable_cores()
