"""A chat model as a proposer. Its client is imported only when one is named."""

from tactful.rewriting.proposers import Proposer
from tactful.rewriting.proposers.markers.planner import MarkerPlanner
from tactful.services.chat import is_chat_spec, open_chat_model


def proposer(engine: str, planner: MarkerPlanner) -> Proposer | None:
    if not is_chat_spec(engine):
        return None
    from tactful.rewriting.proposers.chat.wording import ChatWording

    return ChatWording(open_chat_model(engine))
