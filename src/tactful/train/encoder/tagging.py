"""Word tags for training, from spaCy's tagger."""

from collections.abc import Iterable

from tactful.models.spacy_model import load_spacy

_PENN = {
    "noun": "NN NNS",
    "name": "NNP NNPS",
    "pronoun": "PRP EX",
    "determiner": "DT PDT PRP$",
    "adjective": "JJ JJR JJS",
    "adverb": "RB RBR RBS",
    "preposition": "IN RP",
    "conjunction": "CC",
    "number": "CD",
    "to": "TO",
    "modal": "MD",
    "base": "VB",
    "finite": "VBP VBZ VBD",
    "gerund": "VBG",
    "participle": "VBN",
    "wh": "WDT WP WP$ WRB",
    "interjection": "UH",
}
_TAG_OF = {penn: tag for tag, names in _PENN.items() for penn in names.split()}


class Tagger:
    def __init__(self) -> None:
        self._nlp = load_spacy("train", exclude=["parser", "ner", "lemmatizer", "attribute_ruler"])
        self.tags: dict[str, dict[int, str]] = {}  # For each text, the tag at each word's offset.

    def learn(self, texts: Iterable[str]) -> None:
        fresh = [text for text in dict.fromkeys(texts) if text not in self.tags]
        for text, doc in zip(fresh, self._nlp.pipe(fresh, batch_size=128), strict=True):
            # Shouted text misleads the tagger, so it goes unlabelled.
            shouted = sum(map(str.isupper, text)) > sum(map(str.islower, text))
            self.tags[text] = {} if shouted else {word.idx: _tag(word.text, word.tag_) for word in doc}


def _tag(word: str, penn: str) -> str:
    tag = _TAG_OF.get(penn, "other")
    return "acronym" if tag in ("noun", "name") and len(word) > 1 and word.isupper() else tag
