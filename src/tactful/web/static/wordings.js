// Other ways to put one sentence, under the text box.

import { announce, byId, element, fill, span } from "../extension/shared/dom.js";
import { wordFor } from "../extension/shared/scales.js";
import { excerpt } from "../extension/shared/text.js";
import { Newest } from "./server.js";

const MOST = 3;

export class Wordings {
  #requests = new Newest();
  #open = null;

  /** `onChoose` gets the sentence's span and its new words. */
  constructor(onChoose) {
    this.onChoose = onChoose;
    const leave = () => {
      this.close();
      byId("message").focus();
    };
    byId("close-wordings").onclick = leave;
    byId("message-card").addEventListener("keydown", ({ key }) => key === "Escape" && this.#open && leave());
  }

  close() {
    this.#requests.cancel();
    [this.#open, byId("wordings").hidden] = [null, true];
  }

  async open(text, { start, end }, fields, takesFocus) {
    const sentence = text.slice(start, end);
    byId("wordings").hidden = false;
    if (takesFocus) byId("wordings-title").focus();
    if (this.#open?.start === start) return;
    this.#open = { start, end };
    byId("wordings-title").textContent = `Other ways to put “${excerpt(sentence, 32)}”`;
    this.#show([], "Looking…");
    try {
      const reply = await this.#requests.ask("page/wordings", { text: sentence, alternatives: MOST, ...fields });
      if (!reply) return;
      const none = reply.ready ? "It needs no change for this aim." : "Tactful found no safe wording. This one needs your own words.";
      this.#show(reply.wordings.slice(0, MOST), reply.wordings.length ? "" : none);
    } catch (error) {
      this.#open = null;
      this.#show([], error.message);
    }
  }

  #show(wordings, note) {
    const items = wordings.map(({ text, after }) => {
      const onclick = () => this.onChoose(this.#open, text);
      return element("li", {}, element("button", { type: "button", onclick }, span("", text), span("figure", wordFor(after))));
    });
    fill(byId("wordings-list"), items);
    byId("wordings-note").textContent = note;
    announce(note || `${items.length} found.`);
  }
}
