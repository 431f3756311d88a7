// The writing view: keeps the scores and the suggestion in step with the message, and what Undo needs.

import { Aim } from "./aim.js";
import { Audience } from "./audience.js";
import { announce, byId, copy, rescueFocus, showProblem } from "../extension/shared/dom.js";
import { Editor } from "./editor.js";
import { toneMeters } from "./meters.js";
import { Newest } from "./server.js";
import { acceptedEdits, drawAlternatives, drawDiff, drawEdits, drawOutcome, rewriteOf } from "./suggestion.js";
import { listed, localSpans } from "../extension/shared/text.js";

const EXAMPLE = "Send me the Q3 report by 5pm. You need to fix the totals before Friday.";
const [ALTERNATIVES, LONG_MESSAGE] = [2, 2000];

export class Writing {
  #showTone = toneMeters();
  #requests = { score: new Newest(), suggest: new Newest(), perceive: new Newest() };
  #timer = 0;
  #selection = null; // suggestion.js describes it.
  #isStale = false; // The selection is for an earlier message or aim.
  #history = [];

  constructor(setup) {
    this.limit = setup.limits.characters;
    this.editor = new Editor(setup.strategies, () => this.#startAfresh());
    this.aim = new Aim(setup.domains, () => this.#refresh());
    let hadAudience = false;
    this.audience = new Audience(setup, () => {
      if (this.audience.isChosen !== hadAudience) this.aim.match((hadAudience = this.audience.isChosen));
      this.#refresh();
    });
    byId("example").onclick = () => this.#replace(EXAMPLE);
    byId("clear").onclick = () => this.#replace("");
    byId("use").onclick = () => this.#replace(rewriteOf(this.#selection));
    byId("undo").onclick = () => this.#undo();
    byId("copy").onclick = () => this.#copy();
    byId("show-changes").onchange = () => drawDiff(this.#selection);
    this.#refresh();
  }

  /** Undo must never take away what was typed since. The text box's own undo covers that. */
  #startAfresh() {
    this.#history = [];
    this.#refresh();
  }

  /** Ask again after a pause, which is longer for a message that is more work. */
  #refresh(restored = null) {
    const { text } = this.editor;
    clearTimeout(this.#timer);
    for (const requests of Object.values(this.#requests)) requests.cancel();
    const length = text.length > this.limit ? [...text].length : text.length;
    const isOver = length > this.limit;
    const tooLong = `This message has ${length.toLocaleString()} characters, and the limit is ${this.limit.toLocaleString()}. Split it up.`;
    showProblem("write-problem", isOver ? new Error(tooLong) : null);
    [byId("example").hidden, byId("clear").hidden] = [Boolean(text), !text];
    if (isOver || !text.trim()) {
      this.#showTone(null);
      this.editor.showMarkers([]);
      return this.#show(null);
    }
    this.#isStale = true;
    this.#drawButtons();
    if (restored) this.#show(restored);
    const fetch = () => Promise.all([this.#score(text), restored ? null : this.#suggest(text)]).catch((error) => this.#fail(error));
    this.#timer = setTimeout(fetch, Math.min(1000, 160 + length / 10));
  }

  async #score(text) {
    const score = await this.#requests.score.ask("v1/score", { text });
    if (!score) return;
    this.#showTone(score.warnings.length ? null : score);
    this.editor.showMarkers(score.markers.map(localSpans(text)));
    if (!this.#isStale) this.#drawNotes();
  }

  async #suggest(text) {
    const alternatives = text.length > LONG_MESSAGE ? 0 : ALTERNATIVES;
    const reply = await this.#requests.suggest.ask("page/suggest", { text, alternatives, ...this.#fields });
    if (!reply) return;
    const local = localSpans(text);
    const versions = reply.versions.map((version) => ({ ...version, choices: version.choices.map((edits) => edits.map(local)) }));
    const suggestion = { ...reply, text, versions, warnings: reply.warnings.map(local), asked: this.#asked };
    this.#show({ suggestion, version: 0, rejected: [], after: versions[0].after });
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
    drawDiff(this.#selection);
    const outcome = drawOutcome(this.#selection, this.aim.label);
    this.#drawNotes();
    this.#drawButtons();
    if (this.#selection?.after === null) this.#rescore().catch((error) => this.#fail(error));
    else if (outcome) announce(outcome);
  }

  #drawNotes() {
    const { warnings = [], at_risk: atRisk = [] } = this.#selection?.suggestion ?? {};
    const wordsOf = (names) => [...new Set(names.flatMap((name) => this.editor.wordsOf(name)))];
    const plain = warnings.filter(({ code }) => code !== "not-reached").map((warning) => {
      const kept = warning.code === "kept-strategy" ? wordsOf(atRisk.filter((name) => warning.message.includes(name))) : [];
      const message = `The tone of ${listed(kept.map((words) => `“${words}”`))} may be lost in translation, and no edit fits. Reword it yourself.`;
      return kept.length ? { ...warning, message } : warning;
    });
    this.editor.showWarnings(plain);
    this.audience.show(this.#selection, wordsOf(atRisk));
  }

  #drawButtons() {
    const isReady = Boolean(this.#selection) && !this.#isStale;
    byId("suggestion").ariaBusy = this.#isStale;
    byId("edits").inert = byId("versions").inert = this.#isStale;
    byId("copy").disabled = !isReady;
    byId("use").disabled = !isReady || !acceptedEdits(this.#selection).length;
    byId("undo").disabled = !this.#history.length;
    rescueFocus(byId("undo"), byId("level"));
  }

  async #rescore() {
    const selection = this.#selection;
    const reply = await this.#requests.perceive.ask("page/perceive", { text: rewriteOf(selection), ...this.audience.fields });
    if (!reply || selection !== this.#selection) return;
    this.#selection = { ...selection, after: reply.after };
    this.#drawResult();
  }

  #toggle(number) {
    this.#remember();
    const { rejected: earlier, suggestion, version } = this.#selection;
    const rejected = earlier.includes(number) ? earlier.filter((other) => other !== number) : [...earlier, number];
    this.#selection = { suggestion, version, rejected, after: rejected.length ? null : suggestion.versions[version].after };
    this.#drawResult();
  }

  #choose(version) {
    this.#remember();
    const { suggestion } = this.#selection;
    this.#show({ suggestion, version, rejected: [], after: suggestion.versions[version].after });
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
    // Choices made for another aim or reader no longer apply.
    this.#refresh(selection?.suggestion.asked === this.#asked ? selection : null);
  }

  async #copy() {
    const copied = await copy(rewriteOf(this.#selection));
    if (!copied) return showProblem("write-problem", new Error("The browser would not copy. Turn off “Show changes”, and copy the text by hand."));
    announce("Copied.");
    byId("copy").textContent = "Copied";
    setTimeout(() => (byId("copy").textContent = "Copy"), 1500);
  }

  #fail(error) {
    showProblem("write-problem", error);
    if (this.#isStale) this.#show(null);
  }
}
