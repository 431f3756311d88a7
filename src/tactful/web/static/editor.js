// The text box, what is marked in it, and the notes that point into it.

import { byId, element, fill, span } from "../extension/shared/dom.js";
import { toneOf, wordFor } from "../extension/shared/scales.js";
import { excerpt, localSpans, moved, overlaps } from "../extension/shared/text.js";
import { drawHighlights } from "./highlights.js";

const TONES = ["rude", "blunt", "courteous", "neutral"];
const EXAMPLES_SHOWN = 3;
// Browsers take seconds to insert a longer text as if it were typed.
const LONGEST_TYPED = 5000;

export class Editor {
  #box = byId("message");
  #drawn = "";
  #spans = { sentences: [], skipped: [], marks: [] };
  #replacing = false;

  /** `strategies` gives each one's tone and explanation. `onTyping` hears of changes by the writer alone. */
  constructor(strategies, { onTyping, onSentence }) {
    this.strategies = strategies;
    this.#box.addEventListener("input", () => {
      this.#draw();
      if (!this.#replacing) onTyping();
    });
    for (const event of ["keyup", "click"]) this.#box.addEventListener(event, () => this.#followCaret());
    const offerWordings = (byKeyboard) => this.#caretSentence && onSentence(this.#caretSentence, byKeyboard);
    this.#box.addEventListener("click", () => this.#box.selectionStart === this.#box.selectionEnd && offerWordings(false));
    byId("reword").onclick = () => offerWordings(true);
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

  /** The score record of the present text, or none. */
  showScore(score) {
    const local = (name) => (score?.[name] ?? []).map(localSpans(this.text));
    const stings = local("stings").map((sting) => ({ ...sting, name: sting.kind, tone: "rude", explanation: sting.reason, label: "Stings" }));
    // The thanks in "thanks for nothing" is no courtesy.
    const markers = local("markers").filter((marker) => !stings.some(overlaps(marker)));
    const marks = [...stings, ...markers.map((marker) => ({ ...marker, name: marker.strategy, ...this.strategies[marker.strategy] }))];
    const sentences = local("sentences").map((sentence) => {
      const stung = stings.some(overlaps(sentence));
      return { ...sentence, tone: toneOf(sentence.politeness, stung), said: stung ? "stings" : `is ${wordFor(sentence.politeness).toLowerCase()}` };
    });
    this.#spans = { marks, sentences, skipped: local("skipped").map((each) => ({ ...each, tone: "skipped" })) };
    this.#draw();
    byId("read-all-field").hidden = !this.#spans.skipped.length && !byId("read-all").checked;
    const kinds = [...new Map(marks.map((mark) => [mark.name, mark])).values()];
    fill(byId("markers"), kinds.toSorted((a, b) => TONES.indexOf(a.tone) - TONES.indexOf(b.tone)).map((mark) => this.#note(mark)));
    this.#followCaret();
  }

  /** The distinct words in which a strategy, or a kind of sting, shows. */
  wordsOf(name) {
    return [...new Set(this.#marksOf(name).map(({ start, end }) => excerpt(this.text.slice(start, end), 30)))];
  }

  /** Each call goes on to the next of the spans. */
  select(spans) {
    const box = this.#box;
    const next = spans.find(({ start }) => start >= box.selectionEnd) ?? spans[0];
    if (!next) return;
    box.focus({ preventScroll: true });
    box.setSelectionRange(next.start, next.end);
    const parts = [...byId("highlights").querySelectorAll("[data-start]")];
    parts.findLast((part) => part.dataset.start <= next.start)?.scrollIntoView({ block: "nearest" });
    this.#followCaret();
  }

  #marksOf(name) {
    return this.#spans.marks.filter((mark) => mark.name === name);
  }

  #note({ name, tone, explanation, label = tone }) {
    const words = this.wordsOf(name).slice(0, EXAMPLES_SHOWN);
    const marks = words.flatMap((word, index) => [index ? ", " : "", element("mark", {}, word)]);
    const onclick = () => this.select(this.#marksOf(name));
    const parts = [span("words", ...marks), span("why", explanation), span("tone", label)];
    const note = element("li", { className: tone }, element("button", { type: "button", onclick }, ...parts));
    note.dataset.name = name;
    return note;
  }

  #atCaret(spans) {
    const caret = this.#box.selectionStart;
    return spans.filter(({ start, end }) => start <= caret && caret <= end);
  }

  get #caretSentence() {
    return this.#atCaret(this.#spans.sentences).at(-1);
  }

  #followCaret() {
    const { marks, sentences, skipped } = this.#spans;
    const [sentence, here, [unread]] = [this.#caretSentence, this.#atCaret(marks), this.#atCaret(skipped)];
    let hint = [sentences.length ? "Click a sentence to see other ways to put it." : ""];
    if (unread) hint = [`Dimmed text is not read or changed (${unread.kind}).`];
    if (sentence) {
      const explanations = new Set((here.length ? here : marks.filter(overlaps(sentence))).map((mark) => mark.explanation));
      hint = [element("strong", { className: sentence.tone }, `This sentence ${sentence.said}. `), [...explanations].slice(0, 2).join(" ")];
    }
    fill(byId("hint"), hint);
    byId("reword").hidden = !sentence;
    for (const note of byId("markers").children) {
      note.classList.toggle("current", here.some((mark) => mark.name === note.dataset.name));
    }
  }

  #draw() {
    const text = this.text;
    // Until the server answers, highlights stay with their words, and a tint stretches over what is typed in it.
    for (const [name, spans] of Object.entries(this.#spans)) this.#spans[name] = moved(spans, this.#drawn, text, name !== "marks");
    this.#drawn = text;
    drawHighlights(text, [...this.#spans.sentences, ...this.#spans.skipped], this.#spans.marks);
    // The box scrolls itself to keep a new line in view, just before the highlights make room for it.
    this.#box.scrollTop = 0;
  }
}
