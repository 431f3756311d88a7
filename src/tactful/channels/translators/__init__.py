"""Translators. Each public module here is one: `deepl.py` serves `deepl:...` through its `open_service`."""

import importlib
import pkgutil

from tactful.channels.translators._translator import Translator
from tactful.errors import TactfulError

__all__ = ["Translator", "open_translator", "translator_names"]


def translator_names() -> list[str]:
    return sorted(module.name for module in pkgutil.iter_modules(__path__) if not module.name.startswith("_"))


def open_translator(spec: str) -> Translator:
    """The translator that a string such as `apertium:spa` names. Nothing is sent until it is used."""
    name, _, settings = spec.strip().partition(":")
    if name.lower() not in translator_names() or not settings:
        examples = (importlib.import_module(f"{__name__}.{known}").EXAMPLE for known in translator_names())
        raise TactfulError(
            f"'{name}' does not name a translator and a language. Write it like one of: {'  '.join(examples)}"
        )
    return Translator(importlib.import_module(f"{__name__}.{name.lower()}").open_service(settings))
