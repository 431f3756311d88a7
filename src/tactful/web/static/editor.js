// The text box, the highlights under it, and the notes and warnings that point into it.

import { byId, element, fill, span } from "../extension/shared/dom.js";
import { excerpt, moved } from "../extension/shared/text.js";

const TONES = ["rude", "blunt", "courteous", "neutral"];
const EXAMPLES_SHOWN = 3;
// Browsers take seconds to insert a longer text as if it were typed.
const LONGEST_TYPED = 5000;

export class Editor {
  #box = byId("message");
  #drawn = "";
  #markers = [];
  #flagged = [];
  #replacing = false;

  /** `strategies` gives each one's tone and explanation. `onTyping` hears of changes by the writer alone. */
  constructor(strategies, onTyping) {
    this.strategies = strategies;
    this.#box.addEventListener("input", () => {
      this.#draw();
      if (!this.#replacing) onTyping();
    });
    for (const event of ["keyup", "click"]) this.#box.addEventListener(event, () => this.#followCaret());
    this.#box.addEventListener("pointermove", ({ clientX, clientY }) => {
      this.#box.title = document.elementsFromPoint(clientX, clientY).find((under) => under.matches("mark"))?.title ?? "";
    });
    this.#draw();
  }

  get text() {
    return this.#box.value;
  }

  /** As an edit of the writer's own, so that Ctrl-Z can take it back. */
  replace(text) {
    if (text === this.text) return;
    this.#replacing = true;
    this.#box.focus();
    this.#box.select();
    if (text.length <= LONGEST_TYPED) document.execCommand(text ? "insertText" : "delete", false, text);
    if (this.text !== text) this.#box.value = text;
    this.#replacing = false;
    this.#draw();
  }

  /** The markers of the present text. */
  showMarkers(markers) {
    this.#markers = markers.map((marker) => ({ ...marker, ...this.strategies[marker.strategy] }));
    this.#draw();
    const names = [...new Set(this.#markers.map((marker) => marker.strategy))];
    const urgency = (name) => TONES.indexOf(this.strategies[name].tone);
    fill(byId("markers"), names.toSorted((a, b) => urgency(a) - urgency(b)).map((name) => this.#note(name)));
    this.#followCaret();
  }

  showWarnings(warnings) {
    const about = (warning) => warning.start !== null;
    this.#flagged = warnings.filter(about).map((warning) => ({ ...warning, tone: "rude", explanation: warning.message }));
    this.#draw();
    const items = warnings.map(({ message, start }) => {
      const onclick = () => this.#select(this.#flagged.filter((flagged) => flagged.message === message));
      const button = start !== null && element("button", { type: "button", className: "quiet", onclick }, "Show me");
      return element("li", {}, span("", message), button);
    });
    fill(byId("warnings"), items);
  }

  /** The distinct words in which a strategy shows. */
  wordsOf(strategy) {
    const own = this.#markers.filter((marker) => marker.strategy === strategy);
    return [...new Set(own.map(({ start, end }) => excerpt(this.text.slice(start, end), 30)))];
  }

  #note(strategy) {
    const { tone, explanation } = this.strategies[strategy];
    const words = this.wordsOf(strategy).slice(0, EXAMPLES_SHOWN);
    const marks = words.flatMap((word, index) => [index ? ", " : "", element("mark", {}, word)]);
    const onclick = () => this.#select(this.#markers.filter((marker) => marker.strategy === strategy));
    const parts = [span("words", ...marks), span("why", explanation), span("tone", tone)];
    const note = element("li", { className: tone }, element("button", { type: "button", onclick }, ...parts));
    note.dataset.strategy = strategy;
    return note;
  }

  /** Each call goes on to the next of the spans. */
  #select(spans) {
    const box = this.#box;
    const next = spans.find(({ start }) => start >= box.selectionEnd) ?? spans[0];
    if (!next) return;
    box.focus({ preventScroll: true });
    box.setSelectionRange(next.start, next.end);
    byId("highlights").querySelector(`[data-start="${next.start}"]`)?.scrollIntoView({ block: "nearest" });
    this.#followCaret();
  }

  #followCaret() {
    const caret = this.#box.selectionStart;
    const here = this.#markers.filter(({ start, end }) => start <= caret && caret <= end);
    const explanations = [...new Set(here.map((marker) => marker.explanation))].join(" ");
    const invitation = this.#markers.length ? "Choose a highlighted word to see what it does." : "";
    byId("hint").textContent = explanations || invitation;
    for (const note of byId("markers").children) {
      note.classList.toggle("current", here.some((marker) => marker.strategy === note.dataset.strategy));
    }
  }

  #draw() {
    const text = this.text;
    // Until the server answers, highlights stay with their words.
    [this.#markers, this.#flagged] = [this.#markers, this.#flagged].map((spans) => moved(spans, this.#drawn, text));
    this.#drawn = text;
    // Where spans overlap, the shorter one shows.
    const owners = new Array(text.length).fill(null);
    const spans = [...this.#flagged, ...this.#markers].toSorted((a, b) => b.end - b.start - (a.end - a.start));
    for (const owner of spans) owners.fill(owner, owner.start, owner.end);
    const runs = [];
    for (let start = 0, end = 1; end <= text.length; end++) {
      if (owners[end] === owners[start]) continue;
      const [owner, words] = [owners[start], text.slice(start, end)];
      runs.push(owner ? element("mark", { className: owner.tone, title: owner.explanation }, words) : words);
      if (owner) runs.at(-1).dataset.start = start;
      start = end;
    }
    fill(byId("highlights"), runs);
    // The box scrolls itself to keep a new line in view, just before the highlights make room for it.
    this.#box.scrollTop = 0;
  }
}
