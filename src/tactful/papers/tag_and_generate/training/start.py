"""The networks before training: the lower layers of a pretrained encoder, or random weights."""

from collections import Counter
from typing import Any

import torch
import transformers
from tokenizers import Tokenizer

from tactful.errors import TactfulError
from tactful.papers.tag_and_generate.networks import END, Networks
from tactful.papers.tag_and_generate.training.settings import BASE_MODEL, PAPER_HEADS, PAPER_WIDTH, Settings

_SIZES = ("vocab_size", "hidden_size", "num_hidden_layers", "num_attention_heads", "intermediate_size")


def starting_networks(
    settings: Settings, uses: Counter[str], tokenizer: Tokenizer
) -> tuple[Networks, dict[str, int]]:
    """`uses` counts the words of the fills, which are numbered from the commonest."""
    words, counts = zip(*uses.most_common(), strict=True)
    base = _pretrained(settings, tokenizer) if settings.base_model else None
    width = settings.width or PAPER_WIDTH
    config = (
        base.config
        if base
        else transformers.BertConfig(
            vocab_size=tokenizer.get_vocab_size(),
            hidden_size=width,
            num_hidden_layers=settings.layers,
            num_attention_heads=settings.heads or PAPER_HEADS,
            intermediate_size=4 * width,
        )
    )
    sizes = {name: getattr(config, name) for name in _SIZES}
    networks = Networks(sizes, len(words))
    with torch.no_grad():
        networks.generator.prior.copy_(torch.tensor([uses.total() / 2, *counts]).log())
        if base:
            for network in networks.children():
                network.bert.load_state_dict(base.state_dict())
                # Updating the embeddings would cost more than all the layers together.
                network.bert.embeddings.word_embeddings.weight.requires_grad = False
            table = base.embeddings.word_embeddings.weight
            pieces = (tokenizer.encode(word, add_special_tokens=False).ids or [0] for word in words)
            meanings = torch.stack([table[ids].mean(dim=0) for ids in pieces])
            networks.generator.words[END + 1 :] = torch.nn.functional.normalize(meanings, dim=1)
    return networks, sizes


def _pretrained(settings: Settings, tokenizer: Tokenizer) -> Any:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    name = settings.base_model
    try:
        config = transformers.AutoConfig.from_pretrained(name)
        if config.model_type != "bert" or config.vocab_size != tokenizer.get_vocab_size():
            raise TactfulError(
                f"{name} is not a BERT with the uncased vocabulary. Name one, as {BASE_MODEL}."
            )
        if settings.layers > config.num_hidden_layers:
            raise TactfulError(f"{name} has only {config.num_hidden_layers} layers. Lower --layers.")
        return transformers.BertModel.from_pretrained(
            name, num_hidden_layers=settings.layers, add_pooling_layer=False, use_safetensors=True
        )
    except (OSError, ValueError) as error:
        raise TactfulError(
            f"Cannot load {name}: {str(error).splitlines()[0]} Check the name and the connection, or use "
            f"--base-model none."
        ) from error
