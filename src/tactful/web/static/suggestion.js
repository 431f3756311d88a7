// Draws a suggested rewrite: the diff, the edits to accept or reject, the outcome and the other wordings.
//
// A selection is { suggestion, version, rejected, after }: the server's reply, which of its versions is shown,
// the numbers of the choices turned down, and the politeness of what is left (null until it is known).

import { byId, element, fill, span } from "../extension/shared/dom.js";
import { signed, wordFor } from "../extension/shared/scales.js";
import { edited, excerpt, pieces } from "../extension/shared/text.js";

const CONTEXT = 90;
const NOTICEABLE = 0.15;

const choicesOf = ({ suggestion, version }) => suggestion.versions[version].choices;
export const acceptedEdits = (selection) => choicesOf(selection).filter((_, n) => !selection.rejected.includes(n)).flat();
export const rewriteOf = (selection) => edited(selection.suggestion.text, acceptedEdits(selection));

export function drawDiff(selection) {
  if (!selection || !byId("show-changes").checked) return fill(byId("diff"), [selection && rewriteOf(selection)]);
  const { text } = selection.suggestion;
  const parts = pieces(text, acceptedEdits(selection)).flatMap((part) =>
    part.reason === undefined ? [part] : change(text.slice(part.start, part.end), part.replacement, part.reason),
  );
  fill(byId("diff"), parts);
}

export function drawEdits(selection, onToggle) {
  const rows = (selection ? choicesOf(selection) : []).map((edits, number) => {
    const checked = !selection.rejected.includes(number);
    const box = element("input", { type: "checkbox", checked, onchange: () => onToggle(number) });
    const reasons = [...new Set(edits.flatMap((edit) => edit.reason.split("; ")))];
    // The question mark that comes with a question needs no mention.
    const worded = edits.filter((edit, index) => !index || !/^[.?]$/.test(edit.replacement));
    const changes = worded.flatMap(({ start, end, replacement }, index) => [
      index ? " … " : "",
      ...change(excerpt(selection.suggestion.text.slice(start, end)), excerpt(replacement)),
    ]);
    return element("li", {}, element("label", {}, box, span("why", reasons.join(". ")), span("change", ...changes)));
  });
  fill(byId("edits"), rows);
}

/** `aim` is the level's name, or null where the aim is what the writer meant. Returns what it says. */
export function drawOutcome(selection, aim) {
  if (!selection) return fill(byId("outcome"), []);
  const { suggestion, version, rejected, after } = selection;
  const { before } = suggestion;
  let [headline, note] = ["", ""];
  if (choicesOf(selection).length) {
    const [was, now] = [wordFor(before), after === null ? "…" : wordFor(after)];
    headline = was === now ? withinOneWord(was, after - before) : `From ${was.toLowerCase()} to ${now.toLowerCase()}`;
  }
  const isUnjudged = suggestion.warnings.some(({ code }) => code === "not-english" || code === "no-text");
  if (isUnjudged) {
    headline = "Left as it is";
  } else if (suggestion.versions[version].status === "closest" && !rejected.length) {
    note = `Small edits cannot take it all the way to ${aim ? aim.toLowerCase() : "what you meant"}. The rest needs your own words.`;
    headline ||= "No edit would help";
  }
  if (suggestion.warnings.some(({ code }) => code === "reword")) {
    note = "Some words are yours to change: see the warning under your message.";
    headline ||= "No edit would help";
  }
  const figures = choicesOf(selection).length ? `${signed(before)} → ${after === null ? "…" : signed(after)}` : "";
  headline ||= "Fine as it is";
  fill(byId("outcome"), [element("strong", {}, headline), figures && span("figure", figures), note && span("help", note)]);
  return `${headline}. ${note}`;
}

export function drawAlternatives(selection, onChoose) {
  const items = (selection?.suggestion.versions ?? []).map(({ choices }, version) => {
    if (version === selection.version) return null;
    const onclick = () => onChoose(version);
    const words = preview(selection.suggestion.text, choices.flat());
    return element("li", {}, element("button", { type: "button", onclick }, ...words));
  });
  fill(byId("versions"), items);
  byId("alternatives").hidden = !items.some(Boolean);
}

function withinOneWord(word, gain) {
  if (Math.abs(gain) < NOTICEABLE) return `Still ${word.toLowerCase()}`;
  return gain > 0 ? "A little politer" : "A little more direct";
}

function change(old, replacement, title = "") {
  return [...marked("del", old, title), ...marked("ins", replacement, title)];
}

/** The spaces around the words stay outside the mark. */
function marked(tag, text, title = "") {
  const words = text.trim() || text;
  const start = text.indexOf(words);
  return words ? [text.slice(0, start), element(tag, { title }, words), text.slice(start + words.length)] : [];
}

/** A version in full, or for a long message only the words around its edits. */
function preview(text, edits) {
  return pieces(text, edits).flatMap((part) => {
    if (part.reason !== undefined) return marked("ins", part.replacement);
    if (part.length <= CONTEXT) return part;
    const words = part.split(/(?<=\s)/);
    return words.length > 8 ? `${words.slice(0, 5).join("")}… ${words.slice(-4).join("")}` : part;
  });
}
