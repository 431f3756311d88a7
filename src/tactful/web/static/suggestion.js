// Draws a suggested rewrite: the diff, the edits to accept or reject, the outcome and the other wordings.
//
// A selection is { suggestion, version, rejected, result }: the server's reply, which of its versions is shown,
// the numbers of the choices turned down, and how what is left scores (null until that is known).

import { diffOf, drawChoices, marked } from "../extension/shared/changes.js";
import { byId, element, fill, span } from "../extension/shared/dom.js";
import { FORMALITY, POLITENESS, signed, wordFor } from "../extension/shared/scales.js";
import { edited, pieces } from "../extension/shared/text.js";

const CONTEXT = 70;
const NOTICEABLE = 0.15;

const choicesOf = ({ suggestion, version }) => suggestion.versions[version].choices;
export const acceptedEdits = (selection) => choicesOf(selection).filter((_, n) => !selection.rejected.includes(n)).flat();
export const rewriteOf = (selection) => edited(selection.suggestion.text, acceptedEdits(selection));
export const isAsOffered = ({ version, rejected }) => !version && !rejected.length;

export function selectionOf(suggestion, version, rejected) {
  const selection = { suggestion, version, rejected, result: null };
  return isAsOffered(selection) ? { ...selection, result: { after: suggestion.versions[0].after, formality: suggestion.formality[1], ready: suggestion.ready } } : selection;
}

export function drawDiff(selection) {
  if (!selection || !byId("show-changes").checked) return fill(byId("diff"), [selection && rewriteOf(selection)]);
  fill(byId("diff"), diffOf(selection.suggestion.text, acceptedEdits(selection)));
}

export function drawEdits(selection, onToggle) {
  drawChoices(byId("edits"), selection?.suggestion.text, selection ? choicesOf(selection) : [], selection?.rejected, onToggle);
}

/** `level` is the aim in words, or null where it names no level. */
export function drawOutcome(selection, level) {
  if (!selection) return fill(byId("outcome"), []);
  const { suggestion, result } = selection;
  if (suggestion.warnings.some(({ code }) => code === "not-english" || code === "no-text")) {
    return fill(byId("outcome"), [span("help", "Left as it is.")]);
  }
  const moves = choicesOf(selection).length
    ? [move("Politeness", POLITENESS, suggestion.before, result?.after), move("Formality", FORMALITY, suggestion.formality[0], result?.formality)]
    : [];
  const note = shortfall(selection, level ?? "what you meant");
  fill(byId("outcome"), [...moves, note && span("help", note)]);
}

export function drawAlternatives(selection, onChoose) {
  const items = (selection?.suggestion.versions ?? []).map(({ choices }, version) => {
    if (version === selection.version) return null;
    const onclick = () => onChoose(version);
    const words = preview(selection.suggestion.text, choices.flat());
    return element("li", {}, element("button", { type: "button", onclick }, span("", ...words)));
  });
  fill(byId("versions"), items);
  byId("alternatives").hidden = !items.some(Boolean);
}

function move(name, words, before, after = null) {
  const [was, now] = [wordFor(before, words), after === null ? "…" : wordFor(after, words)];
  let said = `${was} → ${now.toLowerCase()}`;
  if (was === now) said = `A little ${after > before ? "more" : "less"} ${name === "Formality" ? "formal" : "polite"}`;
  if (was === now && Math.abs(after - before) < NOTICEABLE) said = `Still ${was.toLowerCase()}`;
  return span("move", span("name", name), element("strong", {}, said), span("figure", `${signed(before)} → ${after === null ? "…" : signed(after)}`));
}

/** Where a rewrite misses its aim, on which side it does. */
export function shortfall({ suggestion, version, rejected }, aim) {
  const { status, after, choices } = suggestion.versions[version];
  const { before, target, warnings } = suggestion;
  if (status !== "closest" || rejected.length || warnings.some(({ code }) => code === "reword")) return "";
  const side = after > target ? "politer" : "blunter";
  if (choices.length && (after - target) * (before - target) < 0) {
    return `This overshoots: it is ${side} than ${aim}. Untick an edit to come nearer.`;
  }
  return `It is still ${after > target ? "politer" : "less polite"} than ${aim}. The rest needs your own words.`;
}

/** A version in full, or for a long message only the words around its edits. */
function preview(text, edits) {
  return pieces(text, edits).flatMap((part, index, parts) => {
    if (part.reason !== undefined) return marked("ins", part.replacement);
    const words = part.split(/(?<=\s)/);
    if (part.length <= CONTEXT || words.length < 10) return part;
    return `${index ? words.slice(0, 5).join("") : ""}… ${index < parts.length - 1 ? words.slice(-4).join("") : ""}`;
  });
}
