// Scores as meters.

import { byId, element, span } from "../extension/shared/dom.js";
import { FORMALITY, POLITENESS, signed, wordFor } from "../extension/shared/scales.js";

const RUBRIC = {
  fluency: ["Fluency", "Full, grammatical sentences"],
  politeness: ["Courtesy", "Courteous and formal wording"],
  diversity: ["Word variety", "A rich and varied vocabulary"],
  informativeness: ["Detail", "Enough to act on"],
  clarity: ["Clarity", "Plain about what is wanted"],
  emotion: ["Emotion", "Feeling, of any kind"],
};

/** With `words` it runs from -3 to 3, and without them from 1 to 5. */
export class Meter {
  constructor(parent, name, { words = null, ends = [], title = "" }) {
    [this.words, this.low, this.high] = words ? [words, -3, 3] : [null, 1, 5];
    this.word = words && span("word");
    this.figure = span("figure");
    this.track = span("track");
    const labels = ends.length ? span("ends", ...ends.map((end) => span("", end))) : null;
    const parts = [span("name", name), this.word, this.figure, this.track, labels];
    this.node = element("div", { className: "meter", role: "meter", ariaLabel: name, title }, ...parts);
    Object.assign(this.node, { ariaValueMin: this.low, ariaValueMax: this.high });
    this.track.style.setProperty("--from", words ? "50%" : "0%");
    parent.append(this.node);
    this.show(null);
  }

  show(value = null) {
    const blank = value === null;
    const at = Math.min(this.high, Math.max(this.low, value ?? 0));
    const figure = blank ? "" : this.words ? signed(value) : `${value.toFixed(1)} of 5`;
    const word = blank || !this.words ? "" : wordFor(value, this.words);
    if (this.word) this.word.textContent = word || "–";
    this.figure.textContent = figure;
    this.track.style.setProperty("--at", `${(100 * (at - this.low)) / (this.high - this.low)}%`);
    this.node.classList.toggle("blank", blank);
    this.node.ariaValueNow = at;
    this.node.ariaValueText = blank ? "No score yet" : `${word} ${figure}`.trim();
  }
}

/** Sets up the card of meters, and returns the function that shows a score record, or none, on it. */
export function toneMeters() {
  const scales = byId("scales");
  const politeness = new Meter(scales, "Politeness", { words: POLITENESS, ends: ["Rude", "Very polite"] });
  const formality = new Meter(scales, "Formality", { words: FORMALITY, ends: ["Casual", "Formal"] });
  const rubric = Object.entries(RUBRIC).map(([key, [name, title]]) => [key, new Meter(byId("rubric"), name, { title })]);
  return (score) => {
    politeness.show(score?.politeness);
    formality.show(score?.formality);
    for (const [key, meter] of rubric) meter.show(score?.rubric[key]);
  };
}
