// Scores as words and figures.

// Each word, and the score at which it starts. Polite and very polite start where the rewriter's levels do.
export const POLITENESS = [["Very polite", 1.2], ["Polite", 0.8], ["Neutral", -0.15], ["Direct", -0.75], ["Blunt", -1.15], ["Rude", -Infinity]];
export const FORMALITY = [["Very formal", 1.5], ["Formal", 0.5], ["Everyday", -0.6], ["Casual", -1.6], ["Very casual", -Infinity]];

export const wordFor = (value, words = POLITENESS) => words.find(([, from]) => value >= from)[0];

const TONES = { "Very polite": "courteous", Polite: "courteous", Neutral: "neutral", Direct: "blunt", Blunt: "blunt", Rude: "rude" };
export const toneOf = (politeness, stings) => (stings ? "rude" : TONES[wordFor(politeness)]);

export function signed(value) {
  const figure = Math.abs(value).toFixed(2);
  return Number(figure) ? `${value < 0 ? "−" : "+"}${figure}` : figure;
}
