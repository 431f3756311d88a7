// Who writes, who reads and the translation between them, and what was meant beside what will be perceived.

import { announce, byId, element, showProblem } from "../extension/shared/dom.js";
import { POLITENESS } from "../extension/shared/scales.js";
import { Meter } from "./meters.js";
import { ask } from "./server.js";
import { listed } from "../extension/shared/text.js";

const ROLES = ["sender", "receiver", "channel"];
const LARGEST_FILE = 500_000;
const CHANNEL_LABELS = { "english-chinese": "Into Chinese", "english-spanish": "Into Spanish" };

export const labelFor = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("-", " ");

const contentOf = (file) => (file.size > LARGEST_FILE ? null : file.text().then(JSON.parse).catch(() => null));

export async function holdsAudience(file) {
  const content = await contentOf(file);
  return content?.constructor === Object && ["intercept", "offsets", "coefs", "at_risk"].some((key) => key in content);
}

export class Audience {
  // For each option, what a request sends for it (a name, or a file's contents) and how it reads.
  #entries = new Map();
  #meters = ["What you meant", "What they will perceive", "With the rewrite"].map(
    (name) => new Meter(byId("gap"), name, { words: POLITENESS }),
  );

  constructor({ readers, channels }, onChange) {
    this.onChange = onChange;
    for (const [name, description] of Object.entries(readers)) {
      const entry = name === "default" ? { label: "Like most people" } : { label: labelFor(name), value: name, description };
      for (const role of ["sender", "receiver"]) this.#offer(role, entry);
    }
    this.#offer("channel", { label: "None" });
    for (const name of channels) this.#offer("channel", { label: CHANNEL_LABELS[name] ?? labelFor(name), value: name });
    for (const role of ROLES) byId(role).onchange = () => this.#changed();
    const picker = byId("audience-file");
    byId("open-file").onclick = () => picker.click();
    picker.onchange = async () => {
      await this.open(picker.files[0]);
      picker.value = "";
    };
    this.#describe();
  }

  /** The fields of a request. */
  get fields() {
    return Object.fromEntries(ROLES.map((role) => [role, this.#chosen(role).value]));
  }

  get isChosen() {
    return Object.values(this.fields).some(Boolean);
  }

  /** Choose the reader or the channel that a file holds. */
  open(file) {
    return this.#open(file).catch((error) => showProblem("audience-problem", error));
  }

  /** Offer a reader on both sides, and choose it on one. */
  addReader(reader, label, role) {
    for (const side of ["sender", "receiver"]) this.#offer(side, { label, value: reader }, side === role);
    this.#changed();
  }

  /** `atRisk` holds the words that the translation may lose. */
  show(selection, atRisk) {
    const values = [selection?.suggestion.meant, selection?.suggestion.before, selection?.result?.after];
    this.#meters.forEach((meter, index) => meter.show(values[index]));
    const quoted = listed(atRisk.map((words) => `“${words}”`));
    byId("at-risk").textContent = quoted && `The tone of ${quoted} is often lost in this translation.`;
  }

  #offer(role, entry, selected = false) {
    const options = [...byId(role).options];
    const isSame = (option) => JSON.stringify(this.#entries.get(option).value) === JSON.stringify(entry.value);
    const known = options.find(isSame);
    if (known) return void (known.selected ||= selected);
    let label = entry.label;
    for (let count = 2; options.some((option) => option.text.toLowerCase() === label.toLowerCase()); count++) label = `${entry.label} (${count})`;
    const option = element("option", { selected, value: typeof entry.value === "string" ? entry.value : label }, label);
    this.#entries.set(option, entry);
    byId(role).append(option);
  }

  #chosen(role) {
    return this.#entries.get(byId(role).selectedOptions[0]);
  }

  #changed() {
    showProblem("audience-problem");
    this.#describe();
    this.onChange();
  }

  #describe() {
    const { description } = this.#chosen("receiver");
    const invitation = this.isChosen ? "" : "Choose one, to see what you meant beside what they will perceive.";
    byId("audience-note").textContent = description || invitation;
    byId("perception").hidden = !this.isChosen;
  }

  async #open(file) {
    if (!file) return;
    const content = await contentOf(file);
    if (content?.constructor !== Object) {
      throw new Error(`${file.name} is not a reader or a channel. Choose a .json file that Tactful made.`);
    }
    const role = content.kind === "channel" || "at_risk" in content ? "channel" : "receiver";
    await ask("page/perceive", { text: "", [role]: content });
    const label = file.name.replace(/\.json$/i, "");
    announce(`Opened ${label}.`);
    if (role === "receiver") return this.addReader(content, label, role);
    this.#offer(role, { label, value: content }, true);
    this.#changed();
  }
}
