// What the rewrite should aim for, and the options beside it.

import { AIMS, drawAims } from "../extension/shared/aims.js";
import { byId, element, fill } from "../extension/shared/dom.js";
import { labelFor } from "./audience.js";

const MEANT = { label: "As I meant it", help: "So that your reader hears what you meant." };

export class Aim {
  #name = "polite";
  #earlier = "polite"; // What to go back to when there is no reader to match.

  constructor(domains, onChange) {
    this.onChange = onChange;
    const options = domains.map((value) => element("option", { value }, labelFor(value)));
    fill(byId("domain"), [element("option", { value: "" }, "None"), ...options]);
    byId("domain-field").hidden = !domains.length;
    for (const id of ["formality", "domain", "keep", "read-all"]) byId(id).oninput = onChange;
    this.offerMatching(false);
  }

  /** With a reader or a translation, what the writer meant is an aim too, and the first choice. */
  offerMatching(isOffered) {
    if (isOffered) [this.#earlier, this.#name] = [this.#name, "meant"];
    else if (this.#name === "meant") this.#name = this.#earlier;
    drawAims(byId("aims"), isOffered ? { meant: MEANT, ...AIMS } : AIMS, this.#name, (name) => {
      this.#name = name;
      this.#describe();
      this.onChange();
    });
    this.#describe();
  }

  /** The level of politeness in words, or null if the aim names none. */
  get level() {
    return this.#chosen.to ? this.#chosen.label.toLowerCase() : null;
  }

  /** The fields of a request. */
  get fields() {
    return {
      to: this.#chosen.to,
      formality: this.#chosen.formality ?? (byId("formality").value || null),
      domain: byId("domain").value || null,
      read_all: byId("read-all").checked,
      keep: byId("keep").value.split(",").map((term) => term.trim()).filter(Boolean),
    };
  }

  get #chosen() {
    return AIMS[this.#name] ?? MEANT;
  }

  #describe() {
    byId("aim-help").textContent = this.#chosen.help;
    byId("formality").disabled = Boolean(this.#chosen.formality);
  }
}
