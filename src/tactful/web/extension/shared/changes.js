// Draws a rewrite's edits. A choice is a list of edits that are accepted or turned down together.

import { element, fill, span } from "./dom.js";
import { excerpt, localSpans, pieces } from "./text.js";

/** The server's suggestion for a text, with JavaScript's offsets. */
export function localSuggestion(reply, text) {
  const local = localSpans(text);
  const versions = reply.versions.map((version) => ({ ...version, choices: version.choices.map((edits) => edits.map(local)) }));
  return { ...reply, text, versions, sentences: reply.sentences.map(local), warnings: reply.warnings.map(local) };
}

export const reasonsOf = (edits) => [...new Set(edits.flatMap((edit) => edit.reason.split("; ")))];

/** The text, with what goes struck out and what comes marked. */
export function diffOf(text, edits) {
  return pieces(text, phrases(text, edits)).flatMap((part) =>
    part.reason === undefined ? [part] : change(text.slice(part.start, part.end), part.replacement, part.reason),
  );
}

/** Makes Ctrl-C in a diff copy the rewrite alone. */
export function copyWithoutDeletions(diff) {
  document.addEventListener("copy", (event) => {
    const selection = getSelection();
    if (event.target.matches?.("textarea, input") || selection.isCollapsed) return;
    if (![selection.anchorNode, selection.focusNode].some((node) => diff.contains(node))) return;
    const range = selection.getRangeAt(0).cloneRange();
    if (!diff.contains(range.startContainer)) range.setStart(diff, 0);
    if (!diff.contains(range.endContainer)) range.setEnd(diff, diff.childNodes.length);
    const copied = range.cloneContents();
    for (const gone of copied.querySelectorAll(".gone")) gone.remove();
    event.clipboardData.setData("text/plain", copied.textContent);
    event.preventDefault();
  });
}

export function drawChoices(list, text, choices, rejected, onToggle) {
  const rows = choices.map((edits, number) => {
    const box = element("input", { type: "checkbox", checked: !rejected.includes(number), onchange: () => onToggle(number) });
    // The question mark that comes with a question needs no mention.
    const worded = edits.filter((edit, index) => !index || !/^[.?]$/.test(edit.replacement));
    const changes = phrases(text, worded).flatMap(({ start, end, replacement }, index) => [
      index ? " … " : "",
      ...change(excerpt(text.slice(start, end)), excerpt(replacement)),
    ]);
    return element("li", {}, element("label", {}, box, span("why", reasonsOf(edits).join(". ")), span("change", ...changes)));
  });
  fill(list, rows);
}

/** The spaces around the words stay outside the mark. */
export function marked(tag, text, title = "") {
  const words = text.trim() || text;
  const start = text.indexOf(words);
  return words ? [text.slice(0, start), element(tag, { title }, words), text.slice(start + words.length)] : [];
}

/** Joins edits of one group that only a space parts, since a phrase reads better whole than word by word. */
function phrases(text, edits) {
  const joined = [];
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    const last = joined.at(-1);
    const gap = last?.group === edit.group && text.slice(last.end, edit.start);
    if (gap === " ") joined[joined.length - 1] = { ...last, end: edit.end, replacement: last.replacement + gap + edit.replacement };
    else joined.push(edit);
  }
  return joined;
}

function change(old, replacement, title = "") {
  return [old && span("gone", ...marked("del", old, title)), ...marked("ins", replacement, title)];
}
