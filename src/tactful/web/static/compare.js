// Two files in, and the comparison report out.

import { announce, byId, download, element, fill, showProblem } from "../extension/shared/dom.js";
import { Newest } from "./server.js";

/** Returns the function that takes dropped files. */
export function startComparing({ limits }) {
  const [files, requests] = [[null, null], new Newest()];
  const pickers = [byId("file-a"), byId("file-b")];
  const megabytes = `${limits.fileBytes / 1e6} MB`;
  let [report, run] = ["", 0];

  function choose(side, file) {
    stop();
    if (file.size > limits.fileBytes) {
      const message = `${file.name} is over ${megabytes}. Use a sample of it, or the command “tactful compare”, which has no limit.`;
      return showProblem("compare-problem", new Error(message));
    }
    files[side] = file;
    const zone = pickers[side].parentElement;
    zone.classList.add("filled");
    zone.querySelector("strong").textContent = file.name;
    zone.querySelector("span").textContent = `${Math.ceil(file.size / 1000).toLocaleString()} kB`;
    announce(`File ${"AB"[side]} is ${file.name}.`);
  }

  function chooseAll(side, [first, second]) {
    showProblem("compare-problem");
    if (second) [first, second].forEach((file, own) => choose(own, file));
    else if (first) choose(side, first);
    show("");
    byId("run-comparison").disabled = !files.every(Boolean);
  }

  function setWorking(isWorking) {
    byId("comparing").hidden = byId("cancel").hidden = !isWorking;
  }

  function stop() {
    run++;
    requests.cancel();
    setWorking(false);
  }

  function show(html) {
    report = html;
    byId("download-report").hidden = !html;
    fill(byId("report"), [html && frameOf(html)]);
  }

  async function compare() {
    const own = ++run;
    showProblem("compare-problem");
    show("");
    setWorking(true);
    try {
      const [column, group] = ["column", "group"].map((id) => byId(id).value.trim() || null);
      const body = { files: await Promise.all(files.map(encoded)), column, group };
      const reply = own === run && (await requests.ask("page/compare", body));
      if (!reply) return;
      show(reply.report);
      announce("The report is ready, below.");
    } catch (error) {
      showProblem("compare-problem", error);
      if (error.message.includes("“Column of")) byId("compare-options").open = true;
    }
    setWorking(false);
  }

  byId("compare-help").textContent =
    `A spreadsheet, CSV or JSON file, or plain text with one message on each line. ` +
    `Up to ${limits.fileMessages.toLocaleString()} messages and ${megabytes} each.`;
  pickers.forEach((picker, side) => {
    picker.onchange = () => {
      chooseAll(side, [...picker.files]);
      // So that a file which has been corrected can be chosen again.
      picker.value = "";
    };
    const zone = picker.parentElement;
    zone.ondragover = () => zone.classList.add("over");
    zone.ondragleave = zone.ondrop = () => zone.classList.remove("over");
  });
  byId("compare-form").onsubmit = (event) => {
    event.preventDefault();
    compare();
  };
  byId("cancel").onclick = () => {
    stop();
    byId("run-comparison").focus();
  };
  byId("download-report").onclick = () => download("comparison.html", report, "text/html");
  return (dropped, target) => {
    const side = pickers.findIndex((picker) => picker.parentElement.contains(target));
    chooseAll(side < 0 ? Number(Boolean(files[0])) : side, dropped);
  };
}

function encoded(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, content: reader.result.split("base64,")[1] ?? "" });
    reader.onerror = () => reject(new Error(`${file.name} cannot be read, or has changed. Choose it again.`));
    reader.readAsDataURL(file);
  });
}

/** The frame runs no script. It shares the page's origin only so that its height can be read. */
function frameOf(html) {
  const src = URL.createObjectURL(new Blob([html], { type: "text/html" }));
  const frame = element("iframe", { title: "Comparison report", sandbox: "allow-same-origin", src });
  frame.onload = () => {
    URL.revokeObjectURL(src);
    const { body } = frame.contentDocument;
    new ResizeObserver(() => (frame.style.height = `${body.offsetHeight + 1}px`)).observe(body);
    frame.scrollIntoView({ block: "nearest" });
  };
  return frame;
}
