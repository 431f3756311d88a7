"""Which values of a JSON or YAML file are said to a reader, as their keys tell."""

from collections.abc import Collection, Sequence

# What users say, and what steers the bot. In such a file only `responses` is the bot's own speech.
_RASA = frozenset({"nlu", "stories", "rules", "test_cases", "flows", "slots", "intents"})
_RASA_ALSO = frozenset({"forms", "actions", "entities", "fixtures", "metadata", "pipeline", "policies"})
_NOT_SPEECH_WITHIN = frozenset({"buttons", "quick_replies", "condition"})
_CODE = frozenset("run script command cmd entry args regex pattern examples payload".split())


def is_speech(keys: Sequence[str]) -> bool:
    if not keys:
        return True
    is_note = keys[0].startswith("@")  # ARB's notes for translators.
    is_steering = keys[0] == "responses" and "metadata" in keys[2:]
    return not (is_note or is_steering or keys[-1] in _CODE or _NOT_SPEECH_WITHIN.intersection(keys))


def rasa_sections(top_keys: Collection[str]) -> frozenset[str]:
    """The keys at the top of a YAML document that hold none of the bot's speech."""
    is_rasa = "responses" in top_keys or _RASA.intersection(top_keys)
    return _RASA | _RASA_ALSO if is_rasa else frozenset()
