// What a rewrite can aim for, as a row of buttons of which one is chosen.

import { element, fill } from "./dom.js";

/** Each aim's label, what it does, and its fields in a request. */
export const AIMS = {
  polite: { label: "Polite", help: "Courteous, with as few changes as it takes.", to: "polite" },
  "very-polite": { label: "Very polite", help: "For a stranger, or a big favour.", to: "very-polite" },
  firm: { label: "Firm", help: "Courteous, with no hedging. Deadlines and consequences stay.", to: "firm" },
  neutral: { label: "Neutral", help: "Neither curt nor gushing.", to: "neutral" },
  direct: { label: "Direct", help: "No padding, and never rude.", to: "direct" },
  formal: { label: "Formal", help: "As for a letter. It does not aim to be politer.", formality: "formal" },
  casual: { label: "Casual", help: "Plain, everyday words.", formality: "casual" },
};

export function drawAims(parent, aims, chosen, onChoose) {
  const buttons = Object.entries(aims).map(([value, { label, help }]) => {
    const radio = { type: "radio", name: "aim", value, checked: value === chosen, onchange: () => onChoose(value) };
    return element("label", { title: help }, element("input", radio), label);
  });
  fill(parent, buttons);
}
