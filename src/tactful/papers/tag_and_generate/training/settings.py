"""How large the networks are, and how long they train."""

from dataclasses import dataclass

from tactful.errors import TactfulError

BASE_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
PAPER_WIDTH, PAPER_HEADS = 512, 4


@dataclass(frozen=True)
class Settings:
    base_model: str | None = BASE_MODEL  # None starts from random weights.
    layers: int = 3
    width: int | None = None
    heads: int | None = None
    epochs: int = 5
    max_examples: int = 40_000  # Over all epochs. 0 sets no limit.
    beam: int = 5
    seed: int = 0

    def __post_init__(self) -> None:
        if self.base_model and (self.width or self.heads):
            raise TactfulError("A pretrained model has its own --width and --heads. Add --base-model none.")
        if (self.width or PAPER_WIDTH) % (self.heads or PAPER_HEADS):
            raise TactfulError("The heads share the width equally. Make --width a multiple of --heads.")
