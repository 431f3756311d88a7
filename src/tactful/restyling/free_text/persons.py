"""Whether a new version of a message mixes up the writer and the reader."""

from collections.abc import Sequence
from itertools import pairwise

from tactful.english.nouns import PERSONAL_OBJECTS, PERSONAL_POSSESSIVES, READER, SPEAKER
from tactful.english.questions import ASKING_MODALS
from tactful.restyling.free_text.words import Word


def changes_person(old: Sequence[Word], new: Sequence[Word]) -> bool:
    """Whether "my card" has become "your card", or "send me" "send you"."""
    before, after = _persons(old), _persons(new)
    return any((side, stem, not mine) in before - after for side, stem, mine in after - before)


def _persons(words: Sequence[Word]) -> set[tuple[str, str, bool]]:
    found = set()
    # The "you" of "could you" is courtesy, as that of "thank you" is, but it does what follows.
    asked = {word for modal, word in pairwise(words) if modal.norm in ASKING_MODALS}
    said = [word for word in words if word.is_content or word.norm in SPEAKER | READER]
    for first, second in pairwise(said):
        if not first.is_content and (first in asked or not first.is_courtesy) and second.is_content:
            side = "owner" if first.norm in PERSONAL_POSSESSIVES else "doer"
            found.add((side, second.stem, first.norm in SPEAKER))
        if first.is_content and not second.is_courtesy and second.norm in PERSONAL_OBJECTS:
            found.add(("object", first.stem, second.norm in SPEAKER))
    return found
