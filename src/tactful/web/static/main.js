// Starts the three views, and shows the one that the address names.

import { startComparing } from "./compare.js";
import { byId, showProblem } from "../extension/shared/dom.js";
import { startQuestionnaire } from "./questionnaire.js";
import { ask } from "./server.js";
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
try {
  const setup = await ask("page/setup");
  const writing = new Writing(setup);
  startQuestionnaire(setup, (reader) => {
    writing.audience.addReader(reader, reader.name, "sender");
    location.hash = "write";
  });
  startComparing(setup);
} catch (error) {
  showProblem("setup-problem", error);
}
