// Starts the three views, shows the one that the address names, and hands dropped files to the right one.

import { byId, showProblem } from "../extension/shared/dom.js";
import { holdsAudience } from "./audience.js";
import { startComparing } from "./compare.js";
import { startQuestionnaire } from "./questionnaire.js";
import { RETRY_MS, ask } from "./server.js";
import { Writing } from "./write.js";

function showView() {
  const links = [...document.querySelectorAll("nav a")];
  const chosen = links.find((link) => link.hash === location.hash) ?? links[0];
  const viewOf = (link) => byId(`${link.hash.slice(1)}-view`);
  for (const link of links) {
    link.ariaCurrent = link === chosen ? "page" : null;
    viewOf(link).hidden = link !== chosen;
  }
  document.title = chosen === links[0] ? "Tactful" : `${chosen.textContent} · Tactful`;
  return viewOf(chosen);
}

showView();
addEventListener("hashchange", () => showView().querySelector("h1").focus({ preventScroll: true }));

const setup = await fetchSetup();
const writing = new Writing(setup);
const hasUnsavedRatings = startQuestionnaire(setup, (reader) => {
  writing.audience.addReader(reader, reader.name, "sender");
  location.hash = "write";
});
const takeForComparison = startComparing(setup);

// Nothing is stored, so leaving loses it.
addEventListener("beforeunload", (event) => (writing.editor.text.trim() || hasUnsavedRatings()) && event.preventDefault());

// Anywhere on the page, since a browser would otherwise leave it to show the file.
const bringsFiles = (event) => event.dataTransfer.types.includes("Files");
document.addEventListener("dragover", (event) => bringsFiles(event) && event.preventDefault());
document.addEventListener("drop", async (event) => {
  if (!bringsFiles(event)) return;
  event.preventDefault();
  const files = [...event.dataTransfer.files];
  const mayBeReader = files.length === 1 && byId("compare-view").hidden;
  const isReader = byId("audience-card").contains(event.target) || (mayBeReader && (await holdsAudience(files[0])));
  location.hash = isReader ? "write" : "compare";
  if (isReader) for (const file of files) await writing.audience.open(file);
  else takeForComparison(files, event.target);
});

async function fetchSetup() {
  for (;;) {
    try {
      const reply = await ask("page/setup");
      showProblem("setup-problem");
      return reply;
    } catch (error) {
      showProblem("setup-problem", error);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}
