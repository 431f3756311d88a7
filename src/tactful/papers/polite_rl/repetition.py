"""The way a replier goes wrong when politeness weighs too much: it says the same thing over and over."""

from tactful.papers.polite_rl.vocabulary import words

_LONGEST_PHRASE = 12


def loops(text: str) -> bool:
    """Whether a word or phrase comes three times running. Punctuation is ignored."""
    said = [word for word in words(text) if any(map(str.isalnum, word))]
    return any(
        said[start : start + 2 * length] == said[start + length : start + 3 * length]
        for length in range(1, _LONGEST_PHRASE + 1)
        for start in range(len(said) - 3 * length + 1)
    )
