// Building the page. Text only ever becomes text nodes, and the server's policy forbids any other way.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  fill(made, children);
  return made;
}

/** Like replaceChildren, for more children than a call can take. */
export function fill(parent, children) {
  const fragment = document.createDocumentFragment();
  for (const child of children) if (child) fragment.append(child);
  parent.replaceChildren(fragment);
}

export const span = (className, ...children) => element("span", { className }, ...children);

/** Show an error's message in an alert, or with no error hide the alert. */
export function showProblem(id, error = null) {
  const [alert, message] = [byId(id), error?.message ?? ""];
  // A screen reader would say it again at every retry.
  if (alert.textContent !== message) Object.assign(alert, { hidden: !error, textContent: message });
}

/** Tell a screen reader something that others can see. */
export function announce(message) {
  byId("announcer").textContent = message;
}

export function download(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A control that is hidden or disabled while it has the focus would strand a keyboard. */
export function rescueFocus(from, to) {
  if (document.activeElement === from && (from.disabled || from.hidden)) to.focus();
}

export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Only a secure or local page has the clipboard interface.
    const [focused, holder] = [document.activeElement, element("textarea", { value: text, className: "unseen" })];
    focused.after(holder);
    holder.select();
    const copied = document.execCommand("copy");
    holder.remove();
    focused.focus();
    return copied;
  }
}
