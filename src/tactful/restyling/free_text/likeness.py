"""Whether one word is a slip or a short form of another."""

from tactful.models.encoder import default_encoder


def is_respelling(first: str, second: str) -> bool:
    """Two known words are never the same word, however alike: a card is not a cart."""
    short, long = sorted((first, second), key=len)
    if len(short) < 3 or short[0] != long[0] or not (short + long).isalpha():
        return False
    knows = default_encoder().knows
    letters = iter(long)
    if all(letter in letters for letter in short):
        return not knows(short) or (len(long) == len(short) + 1 and not knows(long))
    if len(short) != len(long) or (knows(short) and knows(long)):
        return False
    wrong = [index for index, pair in enumerate(zip(short, long, strict=True)) if len(set(pair)) > 1]
    return len(wrong) == 1 or (len(wrong) == 2 and sorted(short) == sorted(long))
