// Remembers the edits that the writer turned down, for as long as their sentences last.

import { reasonsOf } from "../extension/shared/changes.js";

export class Refusals {
  #refused = [];

  /** The numbers of a version's choices that were turned down before. */
  among(suggestion, version) {
    const names = sentenceNames(suggestion);
    this.#refused = this.#refused.filter(({ sentence }) => names.includes(sentence));
    return described(suggestion, version).flatMap((choice, number) => (this.#refused.some(isLike(choice)) ? [number] : []));
  }

  /** Takes the writer's word on every choice that a selection shows. */
  learn({ suggestion, version, rejected }) {
    const choices = described(suggestion, version);
    const others = this.#refused.filter((refusal) => !choices.some(isLike(refusal)));
    this.#refused = [...others, ...rejected.map((number) => choices[number])];
  }
}

/** A greeting or a thanks follows the edge of the message, whichever sentence stands there. */
const isLike = (one) => (other) =>
  one.reason === other.reason && (one.isAtEdge && other.isAtEdge ? true : one.sentence === other.sentence && one.words === other.words);

/** A sentence is known by its words, and by how many times they came before. */
function sentenceNames({ text, sentences }) {
  const counts = new Map();
  return sentences.map(({ start, end }) => {
    const words = text.slice(start, end).replace(/\s+/g, "");
    counts.set(words, (counts.get(words) ?? 0) + 1);
    return `${counts.get(words)} ${words}`;
  });
}

function described(suggestion, version) {
  const { text, sentences } = suggestion;
  const names = sentenceNames(suggestion);
  return suggestion.versions[version].choices.map((edits) => {
    const [{ start, end }] = edits;
    const old = text.slice(start, end);
    const from = start + old.length - old.trimStart().length;
    return {
      sentence: names[Math.max(0, sentences.findLastIndex((sentence) => sentence.start <= from))],
      reason: reasonsOf(edits)[0],
      words: old.match(/[\p{L}\p{N}]+/u)?.[0].toLowerCase() ?? "",
      isAtEdge: edits.length === 1 && end - start <= 1 && (start <= sentences[0].start || end >= sentences.at(-1).end),
    };
  });
}
