// The popup's side of field.js.

const PROBLEMS = {
  none: "Click in a text field first, and then ask again.",
  empty: "There are no words of yours here to check.",
  secret: "Tactful never reads a password field.",
  frame: "This field is in a frame from another site, which Tactful may not read. Paste the text into Tactful's page.",
  closed: "The browser lets no extension read this page.",
  changed: "The text has changed since it was read, so it was left alone. Ask again.",
  refused: "This field did not take the whole rewrite. Undo any change there, and use “Copy”.",
};

/** The focused field of the present tab: its `text`, the `fixed` spans in it, and a function that edits it. */
export async function readField() {
  const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
  const run = (what) => chrome.scripting.executeScript({ target: { tabId: tab.id }, ...what }).then(([{ result }]) => result);
  const { problem, ...field } = await run({ files: ["field.js"] })
    .then(() => run({ func: () => tactfulField.read() }))
    .then((found) => found ?? { problem: "none" }, () => ({ problem: "closed" }));
  if (problem) throw new Error(PROBLEMS[problem]);

  async function edit(edits) {
    const func = async (own) => ({ problem: await tactfulField.edit(own) });
    const outcome = (await run({ func, args: [edits] }).catch(() => null)) ?? { problem: "refused" };
    if (outcome.problem) throw new Error(PROBLEMS[outcome.problem]);
  }
  return { ...field, edit };
}
