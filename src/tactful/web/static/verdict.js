// Says whether the rewrite is ready to send, or which sentences to look at.

import { byId, element, fill, span } from "../extension/shared/dom.js";
import { excerpt, originalSpan, overlaps } from "../extension/shared/text.js";
import { acceptedEdits, isAsOffered } from "./suggestion.js";

const MOST_SHOWN = 4;
const UNJUDGED = ["not-english", "no-text"];

/** Returns its headline. `actions` are called with a concern's words, and with its sentence. */
export function drawVerdict(selection, actions) {
  const box = byId("verdict");
  const isJudged = selection && !selection.suggestion.warnings.some(({ code }) => UNJUDGED.includes(code));
  box.hidden = !isJudged;
  if (!isJudged) return "";
  const { suggestion, result } = selection;
  const concerns = result ? concernsOf(selection) : [];
  const isReady = result && !concerns.length && result.ready;
  let headline = result ? "Read it over before you send it" : "Checking…";
  if (isReady) headline = acceptedEdits(selection).length ? "Ready to send, with these edits" : "Ready to send as it is";
  if (concerns.length) headline = concerns.length === 1 ? "Look at this sentence" : `Look at these ${concerns.length} sentences`;
  const items = concerns.slice(0, MOST_SHOWN).map((concern) => item(suggestion.text, concern, actions));
  box.className = `verdict ${isReady ? "courteous" : result ? "blunt" : "neutral"}`;
  fill(box, [element("strong", {}, headline), element("ul", {}, ...items)]);
  return headline;
}

/** One for each sentence, as spans of the writer's own text. */
function concernsOf(selection) {
  const { suggestion, result } = selection;
  const edits = acceptedEdits(selection);
  const found = isAsOffered(selection)
    ? suggestion.warnings.filter(({ code, start }) => code === "reword" && start !== null)
    : result.concerns.map((concern) => ({ ...concern, ...originalSpan(edits, concern) }));
  const placed = found.map((concern) => ({ ...concern, sentence: suggestion.sentences.find(overlaps(concern)) ?? concern }));
  return placed.filter(({ sentence }, index) => placed.findIndex((other) => other.sentence === sentence) === index);
}

function item(text, concern, { onShow, onReword }) {
  const { start, end, sentence } = concern;
  const [before, after] = [text.slice(sentence.start, start), text.slice(end, sentence.end)];
  const words = [
    before.length > 60 ? before.slice(-60).replace(/^\S*/, "…") : before,
    element("mark", { className: "rude" }, excerpt(text.slice(start, end), 120)),
    after.length > 60 ? after.slice(0, 60).replace(/\S*$/, "…") : after,
  ];
  const button = (name, onclick) => element("button", { type: "button", className: "quiet", onclick }, name);
  // A warning begins by quoting the words, which are on show here, and ends with what the buttons say.
  const reason = concern.message.replace(/^".*": | No safe edit.*$/gs, "");
  const buttons = span("buttons", button("Show me", () => onShow(concern)), button("Other wordings", () => onReword(sentence)));
  return element("li", {}, span("words", ...words), span("why", reason), buttons);
}
