// The popup: how the field comes across, and the rewrite to accept.

import { Unpaired, connect } from "./server.js";
import { AIMS, drawAims } from "./shared/aims.js";
import { copyWithoutDeletions, diffOf, drawChoices, localSuggestion } from "./shared/changes.js";
import { byId, copy, element, fill, showProblem, span } from "./shared/dom.js";
import { FORMALITY, wordFor } from "./shared/scales.js";
import { edited, excerpt, localSpans, overlaps } from "./shared/text.js";
import { readField } from "./tab.js";

const MOST_STINGS = 4;
const settings = await chrome.storage.local.get({ token: "", port: 8000, aim: "polite" });
let pending = null;

function showPairing() {
  [byId("pairing").hidden, byId("result").hidden, byId("retry-row").hidden] = [false, true, true];
  [byId("token").value, byId("port").value] = [settings.token, settings.port];
  byId("token").select();
}

function fail(error) {
  if (error.name === "AbortError") return;
  showProblem("problem", error);
  [byId("result").hidden, byId("retry-row").hidden] = [true, false];
  if (error instanceof Unpaired) showPairing();
}

async function start() {
  showProblem("problem");
  byId("pairing").hidden = byId("retry-row").hidden = true;
  byId("pair-again").hidden = false;
  const ask = await connect(settings);
  const field = await readField();
  drawTone(await ask("v1/score", { text: field.text }), field);
  drawAims(byId("aims"), AIMS, settings.aim, (aim) => {
    chrome.storage.local.set(Object.assign(settings, { aim }));
    suggest(ask, field).catch(fail);
  });
  byId("result").hidden = false;
  await suggest(ask, field);
  if (document.activeElement === document.body) byId("accept").focus();
}

function drawTone({ politeness, formality, stings, warnings }, { text, isPart }) {
  const strong = (value, words) => element("strong", {}, wordFor(value, words).toLowerCase());
  const verdict = warnings.length
    ? [warnings[0].message]
    : [`Your ${isPart ? "selection" : "message"} comes across as `, strong(politeness), ", in ", strong(formality, FORMALITY), " language."];
  fill(byId("tone"), verdict);
  const items = stings.slice(0, MOST_STINGS).map(localSpans(text)).map(({ start, end, reason }) =>
    element("li", { className: "rude" }, element("mark", {}, excerpt(text.slice(start, end))), reason),
  );
  fill(byId("stings"), items);
}

async function suggest(ask, field) {
  const { text, fixed } = field;
  const { to, formality } = AIMS[settings.aim];
  pending?.abort();
  pending = new AbortController();
  for (const id of ["diff", "edits", "warnings", "outcome"]) fill(byId(id), []);
  byId("accept").disabled = byId("copy").disabled = true;
  const suggestion = localSuggestion(await ask("page/suggest", { text, to, formality }, pending.signal), text);
  const [offered] = suggestion.versions;
  // A link, a mention, a picture or a paragraph's end would not survive being typed over.
  const fits = (edit) => !fixed.some(overlaps(edit));
  const choices = offered.choices.filter((edits) => edits.every(fits));
  const rejected = new Set();
  const accepted = () => choices.filter((_, number) => !rejected.has(number)).flat().sort((a, b) => a.start - b.start || a.end - b.end);

  const warnings = suggestion.warnings.filter(({ code }) => code === "reword" || code === "unfinished").map(({ message }) => message);
  if (choices.length < offered.choices.length) warnings.push("An edit was left out, because it would type over a link or other formatting.");
  fill(byId("warnings"), warnings.map((warning) => element("li", {}, span("", warning))));

  function draw() {
    const isReady = suggestion.ready && !warnings.length && !rejected.size;
    fill(byId("diff"), diffOf(text, accepted()));
    byId("outcome").textContent = choices.length ? (isReady ? "Ready to send, once accepted" : "") : isReady ? "Ready to send as it is" : "No edit to offer";
    byId("accept").disabled = byId("copy").disabled = !accepted().length;
  }
  drawChoices(byId("edits"), text, choices, [], (number) => {
    if (!rejected.delete(number)) rejected.add(number);
    draw();
  });
  draw();
  byId("copy").onclick = async () => (byId("outcome").textContent = (await copy(edited(text, accepted()))) ? "Copied" : "The browser would not copy");
  byId("accept").onclick = () => {
    byId("accept").disabled = true;
    field.edit(accepted()).then(() => close(), (error) => showProblem("problem", error));
  };
}

byId("pairing").onsubmit = (event) => {
  event.preventDefault();
  chrome.storage.local.set(Object.assign(settings, { token: byId("token").value.trim(), port: byId("port").valueAsNumber }));
  start().catch(fail);
};
byId("retry").onclick = () => start().catch(fail);
byId("pair-again").onclick = showPairing;
copyWithoutDeletions(byId("diff"));
if (settings.token) start().catch(fail);
else showPairing();
