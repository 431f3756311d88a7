// The writing view: keeps the scores and the suggestion in step with the message, and what Undo needs.

import { copyWithoutDeletions, localSuggestion } from "../extension/shared/changes.js";
import { announce, byId, copy, element, fill, rescueFocus, showProblem, span } from "../extension/shared/dom.js";
import { listed, localSpans } from "../extension/shared/text.js";
import { Aim } from "./aim.js";
import { Audience } from "./audience.js";
import { Editor } from "./editor.js";
import { toneMeters } from "./meters.js";
import { Refusals } from "./refusals.js";
import { Newest, RETRY_MS } from "./server.js";
import { acceptedEdits, drawAlternatives, drawDiff, drawEdits, drawOutcome, rewriteOf, selectionOf } from "./suggestion.js";
import { drawVerdict } from "./verdict.js";
import { Wordings } from "./wordings.js";

const EXAMPLE = "Thanks for the draft. You screwed up the totals again. Send me the new figures by Friday.";
const [ALTERNATIVES, LONG_MESSAGE] = [2, 2000];
// A score is quick, and follows the typing. A rewrite can take seconds, and waits for a pause.
const [SCORE_MS, REWRITE_MS] = [120, 450];

export class Writing {
  #copiedTimer;
  #showTone = toneMeters();
  #requests = { score: new Newest(), suggest: new Newest(), perceive: new Newest() };
  #timers = [];
  #selection = null; // suggestion.js describes it.
  #isStale = false; // The selection is for an earlier message or aim.
  #refusals = new Refusals();
  #history = [];
  #wordings = new Wordings(({ start, end }, words) => {
    const { text } = this.editor;
    this.#replace(text.slice(0, start) + words + text.slice(end));
    this.editor.select([{ start, end: start + words.length }]);
  });

  constructor(setup) {
    this.limit = setup.limits.characters;
    this.editor = new Editor(setup.strategies, {
      onTyping: () => this.#startAfresh(),
      onSentence: (sentence, takesFocus) => this.#wordings.open(this.editor.text, sentence, this.#fields, takesFocus),
    });
    this.aim = new Aim(setup.domains, () => this.#refresh());
    let hadAudience = false;
    this.audience = new Audience(setup, () => {
      if (this.audience.isChosen !== hadAudience) this.aim.offerMatching((hadAudience = this.audience.isChosen));
      this.#refresh();
    });
    byId("example").onclick = () => this.#replace(EXAMPLE);
    byId("clear").onclick = () => this.#replace("");
    byId("use").onclick = () => this.#replace(rewriteOf(this.#selection));
    byId("undo").onclick = () => this.#undo();
    byId("copy").onclick = () => this.#copy();
    byId("show-changes").onchange = () => drawDiff(this.#selection);
    copyWithoutDeletions(byId("diff"));
    this.#refresh();
  }

  /** Undo must never take away what was typed since. The text box's own undo covers that. */
  #startAfresh() {
    this.#history = [];
    this.#refresh({ pause: REWRITE_MS });
  }

  /** Ask again after a pause, which is longer for a message that is more work. */
  #refresh({ restored = null, pause = SCORE_MS } = {}) {
    const { text } = this.editor;
    this.#stop();
    this.#wordings.close();
    const length = text.length > this.limit ? [...text].length : text.length;
    const isOver = length > this.limit;
    [byId("example").hidden, byId("clear").hidden] = [Boolean(text), !text];
    if (isOver || !text.trim()) {
      const tooLong = `This message has ${length.toLocaleString()} characters, and the limit is ${this.limit.toLocaleString()}. Split it up.`;
      return this.#clear(isOver ? new Error(tooLong) : null);
    }
    this.#isStale = true;
    this.#drawButtons();
    if (restored) this.#show(restored);
    const extra = Math.min(800, length / 20);
    this.#later(SCORE_MS + extra, () => this.#score(text));
    if (!restored) this.#later(pause + extra, () => this.#suggest(text));
  }

  #later(milliseconds, work) {
    this.#timers.push(setTimeout(() => work().catch((error) => this.#fail(error)), milliseconds));
  }

  #stop() {
    this.#timers.splice(0).forEach(clearTimeout);
    for (const requests of Object.values(this.#requests)) requests.cancel();
  }

  /** Nothing stays on show that was said of another text. */
  #clear(error) {
    showProblem("write-problem", error);
    this.#showTone(null);
    this.editor.showScore(null);
    this.#show(null);
  }

  #fail(error) {
    this.#stop();
    this.#clear(error);
    if (error.mayPass) this.#timers.push(setTimeout(() => this.#refresh(), RETRY_MS));
  }

  async #score(text) {
    const score = await this.#requests.score.ask("v1/score", { text, read_all: this.#fields.read_all });
    if (!score) return;
    showProblem("write-problem");
    this.#showTone(score.warnings.length ? null : score);
    this.editor.showScore(score.warnings.length ? { skipped: score.skipped } : score);
    if (!this.#isStale) this.#drawNotes();
  }

  async #suggest(text) {
    const alternatives = text.length > LONG_MESSAGE ? 0 : ALTERNATIVES;
    const reply = await this.#requests.suggest.ask("page/suggest", { text, alternatives, ...this.#fields });
    if (!reply) return;
    const suggestion = { ...localSuggestion(reply, text), asked: this.#asked };
    this.#show(selectionOf(suggestion, 0, this.#refusals.among(suggestion, 0)));
  }

  get #fields() {
    return { ...this.aim.fields, ...this.audience.fields };
  }

  get #asked() {
    return JSON.stringify(this.#fields);
  }

  #show(selection) {
    [this.#selection, this.#isStale] = [selection, false];
    drawEdits(selection, (number) => this.#toggle(number));
    drawAlternatives(selection, (version) => this.#choose(version));
    this.#drawResult();
  }

  /** Leaves the list of edits alone, so that the focus stays in it. */
  #drawResult() {
    const selection = this.#selection;
    drawDiff(selection);
    drawOutcome(selection, this.aim.level);
    const verdict = drawVerdict(selection, {
      onShow: (words) => this.editor.select([words]),
      onReword: (sentence) => this.#wordings.open(this.editor.text, sentence, this.#fields, true),
    });
    this.#drawNotes();
    this.#drawButtons();
    if (selection && !selection.result) this.#rescore().catch((error) => this.#fail(error));
    else if (verdict) announce(verdict);
  }

  #drawNotes() {
    const { warnings = [], at_risk: atRisk = [] } = this.#selection?.suggestion ?? {};
    const wordsOf = (names) => [...new Set(names.flatMap((name) => this.editor.wordsOf(name)))];
    // The outcome and the verdict speak for the others.
    const messages = warnings.filter(({ code }) => code !== "not-reached" && code !== "reword").map(({ code, message }) => {
      const kept = code === "kept-strategy" ? wordsOf(atRisk.filter((name) => message.includes(name))) : [];
      return kept.length ? `The tone of ${listed(kept.map((words) => `“${words}”`))} may be lost in translation, and no edit fits. Reword it yourself.` : message;
    });
    fill(byId("warnings"), messages.map((message) => element("li", {}, span("", message))));
    this.audience.show(this.#selection, wordsOf(atRisk));
  }

  #drawButtons() {
    const isReady = Boolean(this.#selection) && !this.#isStale;
    byId("suggestion").ariaBusy = this.#isStale;
    byId("working").classList.toggle("on", this.#isStale);
    byId("edits").inert = byId("versions").inert = byId("verdict").inert = this.#isStale;
    byId("copy").disabled = !isReady;
    byId("use").disabled = !isReady || !acceptedEdits(this.#selection).length;
    byId("undo").disabled = !this.#history.length;
    rescueFocus(byId("undo"), byId("aims").querySelector(":checked"));
  }

  async #rescore() {
    const selection = this.#selection;
    const text = rewriteOf(selection);
    const reply = await this.#requests.perceive.ask("page/perceive", { text, ...this.#fields });
    if (!reply || selection !== this.#selection) return;
    this.#selection = { ...selection, result: { ...reply, concerns: reply.concerns.map(localSpans(text)) } };
    this.#drawResult();
  }

  #toggle(number) {
    this.#remember();
    const { rejected: earlier, suggestion, version } = this.#selection;
    const rejected = earlier.includes(number) ? earlier.filter((other) => other !== number) : [...earlier, number];
    this.#selection = selectionOf(suggestion, version, rejected);
    this.#refusals.learn(this.#selection);
    this.#drawResult();
  }

  /** The writer saw the whole of that version, and chose it. */
  #choose(version) {
    this.#remember();
    this.#show(selectionOf(this.#selection.suggestion, version, []));
    byId("copy").focus();
  }

  #replace(text) {
    this.#remember();
    this.editor.replace(text);
    this.#refresh();
  }

  #remember() {
    this.#history.push({ text: this.editor.text, selection: this.#isStale ? null : this.#selection });
  }

  #undo() {
    const { text, selection } = this.#history.pop();
    this.editor.replace(text);
    if (selection) this.#refusals.learn(selection);
    // Choices made for another aim or reader no longer apply.
    this.#refresh({ restored: selection?.suggestion.asked === this.#asked ? selection : null });
  }

  async #copy() {
    const copied = await copy(rewriteOf(this.#selection));
    if (!copied) return showProblem("write-problem", new Error("The browser would not copy. Select the rewrite, and press Ctrl-C."));
    announce("Copied.");
    byId("copy").textContent = "Copied";
    clearTimeout(this.#copiedTimer);
    this.#copiedTimer = setTimeout(() => (byId("copy").textContent = "Copy"), 1500);
  }
}
