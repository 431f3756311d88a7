// What the rewrite should aim for: the slider, and the options beside it.

import { labelFor } from "./audience.js";
import { byId, element, fill } from "../extension/shared/dom.js";

const LEVELS = ["direct", "neutral", "polite", "very-polite"];

export class Aim {
  #slider = byId("level");
  #match = byId("match");

  constructor(domains, onChange) {
    const change = () => {
      this.#draw();
      onChange();
    };
    const slide = (value) => {
      [this.#slider.value, this.#match.checked] = [value, false];
      change();
    };
    fill(byId("stops"), LEVELS.map((level, value) => element("span", { onclick: () => slide(value) }, labelFor(level))));
    this.#slider.oninput = () => slide(this.#slider.value);
    // A click on the knob where it already stands must still take over from matching.
    this.#slider.onclick = () => this.#match.checked && slide(this.#slider.value);
    const options = domains.map((value) => element("option", { value }, labelFor(value)));
    fill(byId("domain"), [element("option", { value: "" }, "None"), ...options]);
    byId("domain-field").hidden = !domains.length;
    for (const id of ["match", "formality", "domain", "keep"]) byId(id).oninput = change;
    this.match(false);
  }

  /** Aim for what the writer meant, or else for the slider's level. */
  match(matching) {
    this.#match.checked = matching;
    this.#draw();
  }

  /** The level's name, or null while matching. */
  get label() {
    return this.#match.checked ? null : labelFor(LEVELS[this.#slider.value]);
  }

  /** The fields of a request. */
  get fields() {
    return {
      to: this.#match.checked ? null : LEVELS[this.#slider.value],
      formality: byId("formality").value || null,
      domain: byId("domain").value || null,
      keep: byId("keep").value.split(",").map((term) => term.trim()).filter(Boolean),
    };
  }

  #draw() {
    this.#slider.ariaValueText = this.label ?? "Not in use: the rewrite aims for what you meant";
    this.#slider.classList.toggle("idle", !this.label);
    byId("suggestion-title").textContent = this.label ? "Suggested rewrite" : "Rewritten to land as you meant";
    for (const stop of byId("stops").children) stop.classList.toggle("current", stop.textContent === this.label);
  }
}
