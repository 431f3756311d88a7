// Talking to the server.

import { byId } from "../extension/shared/dom.js";

export const RETRY_MS = 2000;
const TOKEN = "tactful-token";
let token = sessionStorage.getItem(TOKEN) ?? "";
let asking = null;

/** GET a route, or POST a body to it. Failure is an Error in words for the writer, with `mayPass` if it is worth trying again. */
export async function ask(route, body, signal) {
  const sent = token;
  let response, content;
  try {
    response = await fetch(route, {
      method: body ? "POST" : "GET",
      headers: { "Content-Type": "application/json", ...(sent && { Authorization: `Bearer ${sent}` }) },
      // Half an emoji is not valid text. Its stand-in has the same length, so offsets hold.
      body: body && JSON.stringify(body, (_, value) => value?.toWellFormed?.() ?? value),
      signal,
    });
    content = await response.json();
  } catch {
    const error = new Error("Tactful's server is not answering. Check that “tactful serve” is running.");
    throw Object.assign(error, { mayPass: true });
  }
  if (response.status === 401) {
    if (token === sent) await (asking ??= askForToken());
    return ask(route, body, signal);
  }
  if (!response.ok) throw Object.assign(new Error(content.error), { mayPass: response.status === 429 || response.status >= 500 });
  return content;
}

/** A series of requests in which only the newest counts, in whatever order the replies come. */
export class Newest {
  #current = null;

  cancel() {
    this.#current?.abort();
    this.#current = null;
  }

  /** The reply, or null if another request or a cancellation has overtaken it. */
  async ask(route, body) {
    this.cancel();
    const own = (this.#current = new AbortController());
    try {
      const reply = await ask(route, body, own.signal);
      return own === this.#current ? reply : null;
    } catch (error) {
      if (own === this.#current) throw error;
      return null;
    }
  }
}

function askForToken() {
  const [dialog, field] = [byId("token-dialog"), byId("token")];
  byId("token-help").textContent = token
    ? "That token was not accepted. Check it, and try again."
    : "Whoever started the server has it. It is kept until you close this tab.";
  field.value = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      token = field.validity.valid ? field.value.trim() : "";
      sessionStorage.setItem(TOKEN, token);
      asking = null;
      resolve();
    };
  });
}
