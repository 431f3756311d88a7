// The questionnaire: one message at a time, and then the reader that the ratings describe.

import { byId, download, element, fill, rescueFocus, showProblem } from "../extension/shared/dom.js";
import { ask } from "./server.js";

const RATINGS = ["very rude", "rude", "a little rude", "neutral", "a little polite", "polite", "very polite"];
// Smaller differences from the average reader are too uncertain to mention.
const [CLEAR_LEAN, CLEAR_OFFSET] = [0.15, 0.1];

/** Returns the function that tells whether there are ratings that no file holds. */
export function startQuestionnaire({ questions, strategies }, onUse) {
  let [ratings, position, isSaved] = [[], 0, false];
  const buttons = RATINGS.map((word, index) =>
    element("button", { type: "button", ariaLabel: `${index + 1}, ${word}`, title: word, onclick: () => answer(index + 1) }, `${index + 1}`),
  );
  const fit = () => ask("page/reader", { name: byId("reader-name").value, ratings });
  const attempt = (action) => () => action().then(() => showProblem("reader-problem"), (error) => showProblem("reader-problem", error));

  function draw() {
    [byId("question-card").hidden, byId("result-card").hidden] = [false, true];
    byId("question-count").textContent = `Message ${position + 1} of ${questions.length}`;
    Object.assign(byId("question-progress"), { max: questions.length, value: position });
    byId("question").textContent = questions[position];
    buttons.forEach((button, index) => (button.ariaPressed = ratings[position] === index + 1));
    byId("back").disabled = !position;
    byId("finish").disabled = !ratings.some(Boolean);
    rescueFocus(byId("back"), buttons[3]);
  }

  function answer(rating) {
    [ratings[position], isSaved] = [rating, false];
    const isLast = position === questions.length - 1;
    if (!isLast) position++;
    draw();
    if (isLast) finish();
  }

  const finish = attempt(async () => {
    const { reader } = await fit();
    byId("result-summary").textContent = summary(reader);
    fill(byId("result-details"), details(reader, strategies).map((line) => element("li", {}, line)));
    [byId("question-card").hidden, byId("result-card").hidden] = [true, false];
    byId("result-title").focus();
  });

  fill(byId("ratings"), buttons);
  byId("skip").onclick = () => answer(ratings[position] ?? null);
  // The second click of a double one would answer a message that has not been seen.
  const isRepeat = ({ detail, target }) => detail > 1 && target !== byId("back");
  byId("reader-view").addEventListener("click", (event) => isRepeat(event) && event.stopPropagation(), { capture: true });
  byId("finish").onclick = finish;
  byId("back").onclick = () => {
    position--;
    draw();
  };
  byId("restart").onclick = () => {
    [ratings, position] = [[], 0];
    draw();
    buttons[3].focus();
  };
  byId("download-reader").onclick = attempt(async () => {
    const { reader, file } = await fit();
    download(file, `${JSON.stringify(reader, null, 2)}\n`, "application/json");
    isSaved = true;
  });
  byId("use-reader").onclick = attempt(async () => onUse((await fit()).reader));
  document.addEventListener("keydown", ({ key, repeat, ctrlKey, metaKey, altKey }) => {
    const isAsking = byId("question-card").offsetParent && !byId("token-dialog").open;
    if (isAsking && /^[1-7]$/.test(key) && !(repeat || ctrlKey || metaKey || altKey)) answer(Number(key));
  });
  draw();
  return () => !isSaved && ratings.some(Boolean);
}

function summary({ intercept }) {
  if (Math.abs(intercept) < CLEAR_LEAN) return "On the whole, you read messages much as most people do.";
  const degree = Math.abs(intercept) < 3 * CLEAR_LEAN ? "a little " : "";
  return `On the whole, messages sound ${degree}${intercept > 0 ? "kinder" : "harsher"} to you than to most people.`;
}

function details({ offsets }, strategies) {
  const clear = Object.entries(offsets).filter(([, offset]) => Math.abs(offset) >= CLEAR_OFFSET);
  return clear.toSorted(([, a], [, b]) => Math.abs(b) - Math.abs(a)).slice(0, 3).map(([name, offset]) => {
    const habit = strategies[name].explanation.replace(/[:,] (?:which|courteous).*|\.$/, "");
    return `A message that ${habit[0].toLowerCase()}${habit.slice(1)} seems to land ${offset > 0 ? "better" : "worse"} with you.`;
  });
}
