// Offsets and edits. The server counts code points, and JavaScript counts UTF-16 units: an emoji is one and two.

/** A function that turns the server's `start` and `end` in this text into JavaScript's. */
export function localSpans(text) {
  const units = [0];
  for (const character of text) units.push(units.at(-1) + character.length);
  return (item) => (item.start === null ? item : { ...item, start: units[item.start], end: units[item.end] });
}

/** The text in order, as strings that stay and the edits between them. */
export function pieces(text, edits) {
  const parts = [];
  let position = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    parts.push(text.slice(position, edit.start), edit);
    position = edit.end;
  }
  return [...parts, text.slice(position)];
}

export const edited = (text, edits) => pieces(text, edits).map((part) => part.replacement ?? part).join("");

export const overlaps = (one) => (other) => one.start < other.end && other.start < one.end;

/** Where a span of the edited text lies in the original. An end inside an edit takes in the whole of it. */
export function originalSpan(edits, { start, end }) {
  const original = (offset, side) => {
    let growth = 0;
    for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
      if (offset <= edit.start + growth) break;
      if (offset < edit.start + growth + edit.replacement.length) return edit[side];
      growth += edit.replacement.length - (edit.end - edit.start);
    }
    return offset - growth;
  };
  return { start: original(start, "start"), end: original(end, "end") };
}

/** The spans that typing has not touched, at their new places. One that it is inside may `stretch`. */
export function moved(spans, before, after, stretch = false) {
  let [head, tail] = [0, 0];
  const shorter = Math.min(before.length, after.length);
  while (head < shorter && before[head] === after[head]) head++;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const [growth, stop] = [after.length - before.length, before.length - tail];
  return spans.flatMap((span) => {
    if (span.end <= head) return [span];
    if (span.start >= stop) return [{ ...span, start: span.start + growth, end: span.end + growth }];
    return stretch && span.start < head && stop <= span.end ? [{ ...span, end: span.end + growth }] : [];
  });
}

/** On one line, and cut short. */
export function excerpt(text, length = 48) {
  const characters = [...text.trim().replace(/\s+/g, " ")];
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : characters.join("");
}

export const listed = (words) => new Intl.ListFormat("en").format(words);
