// Draws what lies under the text box: a tint for each sentence, and an underline for the words that set its tone.

import { byId, element, fill } from "../extension/shared/dom.js";

/** Each list holds spans with a `tone`. Text that was not read is a sentence whose tone is "skipped". */
export function drawHighlights(text, sentences, marks) {
  const owners = (spans) => {
    const each = new Array(text.length).fill(null);
    // Where spans overlap, the shorter one shows.
    for (const span of spans.toSorted((a, b) => b.end - b.start - (a.end - a.start))) each.fill(span, span.start, span.end);
    return each;
  };
  const [tinted, underlined] = [owners(sentences), owners(marks)];
  const words = (from, to) =>
    [...runs(underlined, from, to)].map(([mark, start, end]) =>
      mark ? placed(element("mark", { className: mark.tone, title: mark.explanation }, text.slice(start, end)), start) : text.slice(start, end),
    );
  const parts = [...runs(tinted, 0, text.length)].map(([sentence, start, end]) => {
    const part = element("span", { className: sentence ? `sentence ${sentence.tone}` : "" });
    fill(part, words(start, end));
    return placed(part, start);
  });
  fill(byId("highlights"), parts);
}

function placed(node, start) {
  node.dataset.start = start;
  return node;
}

function* runs(owners, from, to) {
  for (let start = from, end = from + 1; end <= to; end++) {
    if (end < to && owners[end] === owners[start]) continue;
    yield [owners[start], start, end];
    start = end;
  }
}
