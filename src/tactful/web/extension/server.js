// Talking to the user's own server. The manifest allows no other host than this machine.

export class Unpaired extends Error {}

/** Returns the function that posts to the server, once that has proved that it knows the token. */
export async function connect({ port, token }) {
  const send = (route, body, options) =>
    fetch(`http://127.0.0.1:${port}/${route}`, {
      method: "POST",
      // Half an emoji is not valid text. Its stand-in has the same length, so offsets hold.
      body: JSON.stringify(body, (_, value) => value?.toWellFormed?.() ?? value),
      redirect: "error",
      ...options,
    }).catch((error) => {
      if (error.name === "AbortError") throw error;
      const command = port === 8000 ? "tactful serve" : `tactful serve --port ${port}`;
      throw new Error(`Tactful is not running. Start it in a terminal with “${command}”, and try again.`);
    });

  // Any program may be listening on the port, and it must get neither the token nor the text.
  const challenge = crypto.randomUUID();
  const answer = await (await send("page/proof", { challenge })).json().catch(() => null);
  if (answer?.proof !== (await signature(token, challenge))) {
    throw new Unpaired(`The program on port ${port} does not know this token. Check both.`);
  }
  return async (route, body, signal) => {
    const response = await send(route, body, { headers: { Authorization: `Bearer ${token}` }, signal });
    const content = await response.json();
    if (!response.ok) throw new Error(content.error);
    return content;
  };
}

async function signature(token, challenge) {
  const bytes = (text) => new TextEncoder().encode(text);
  const key = await crypto.subtle.importKey("raw", bytes(token), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  const signed = new Uint8Array(await crypto.subtle.sign("HMAC", key, bytes(challenge)));
  return [...signed].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
