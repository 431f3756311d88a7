// Reads and edits the field that has the focus. The popup puts this in the page, and only when it opens.
// It runs in the extension's own world, so the page's scripts cannot call it.

globalThis.tactfulField ??= (() => {
  const SECRET = /passw|passcode|passphrase|pwd|one-time-code|\bcc-/i;
  const NOT_THE_WRITERS = "blockquote, pre, .gmail_quote, .gmail_signature, .moz-signature";
  const SPACES = /[\u00a0\t\r\n]/g;
  const pause = () => new Promise((resolve) => setTimeout(resolve, 30));
  const squeezed = (text) => text.replace(/[^\S\n]+/g, "");
  let last = null; // The field, its text, and where the part that was read starts.

  /** Through shadow roots, and the frames that the extension may enter. */
  function focused(root = document) {
    const element = root.activeElement;
    const inner = element instanceof HTMLElement && chrome.dom.openOrClosedShadowRoot(element);
    const within = element?.contentDocument ?? (inner || element?.shadowRoot);
    return (within && focused(within)) || element;
  }

  /** A site that shows a password as plain text still names the field for one. */
  function isSecret(element) {
    const names = ["type", "autocomplete", "name", "id"].map((name) => element.getAttribute(name));
    return SECRET.test(names.join(" ")) || (getComputedStyle(element).webkitTextSecurity ?? "none") !== "none";
  }

  /** Typed in as by the writer, so that the site's undo works and its scripts hear of it. */
  function type(element, text, range = null) {
    const inputType = text ? "insertText" : "deleteContentBackward";
    const targetRanges = range ? [new StaticRange(range)] : [];
    const options = { inputType, data: text || null, targetRanges, bubbles: true, cancelable: true, composed: true };
    // Some editors make the change themselves on this event, which execCommand does not send.
    if (element.dispatchEvent(new InputEvent("beforeinput", options))) {
      element.ownerDocument.execCommand(text ? "insertText" : "delete", false, text);
    }
  }

  const spliced = (text, edits) =>
    edits.reduceRight((rest, { start, end, replacement }) => rest.slice(0, start) + replacement + rest.slice(end), text);

  const plainField = (element) => ({
    element,
    read: () => ({ text: element.value, fixed: [], start: element.selectionStart, end: element.selectionEnd }),
    /** As one change, so that one undo takes it back. */
    async edit(edits) {
      const [start, end, text] = [edits[0].start, edits.at(-1).end, spliced(element.value, edits)];
      if (element.maxLength >= 0 && text.length > element.maxLength) return;
      element.setSelectionRange(start, end);
      type(element, text.slice(start, text.length - (element.value.length - end)));
    },
  });

  /** The text of a rich field, the text nodes that hold it, and the `fixed` spans that no edit may enter. */
  function flattened(root) {
    const flat = { text: "", nodes: [], fixed: [] };
    const addFixed = (text) => flat.fixed.push({ start: flat.text.length, end: (flat.text += text).length });
    const endLine = () => /(^|\n)$/.test(flat.text.slice(-1)) || addFixed("\n");
    (function visit(parent) {
      const keepsLines = getComputedStyle(parent).whiteSpaceCollapse !== "collapse";
      for (const node of parent.childNodes) {
        if (node.nodeType === Node.TEXT_NODE) {
          if (!keepsLines && !node.data.trim() && /(^|\n)$/.test(flat.text.slice(-1))) continue;
          flat.nodes.push({ node, start: flat.text.length, end: flat.text.length + node.length });
          flat.text += node.data.replace(SPACES, (space) => (keepsLines && space === "\n" ? space : " "));
        }
        if (node.nodeType !== Node.ELEMENT_NODE) continue;
        const { display } = getComputedStyle(node);
        if (display === "none") continue;
        const isBlock = !/^(inline|contents)/.test(display);
        if (isBlock) endLine();
        if (node.matches(`br, ${NOT_THE_WRITERS}`)) addFixed("\n");
        else if (node.matches("code, kbd")) addFixed(`\`${node.textContent}\``);
        else if (node.matches("img, svg, video, input, textarea, select")) addFixed("\ufffc");
        else if (node.matches("a") || !node.isContentEditable) addFixed(node.textContent.replace(SPACES, " "));
        else visit(node);
        if (isBlock) endLine();
        if (node.matches("p, li, h1, h2, h3, h4") && flat.text.slice(-2) !== "\n\n") addFixed("\n");
      }
    })(root);
    return flat;
  }

  function richField(element) {
    const selection = () => element.getRootNode().getSelection();

    function read() {
      const flat = flattened(element);
      const range = selection().rangeCount && selection().getRangeAt(0);
      if (!range || range.collapsed) return { ...flat, start: 0, end: 0 };
      const inside = flat.nodes.filter(({ node }) => range.intersectsNode(node));
      if (!inside.length) return { ...flat, isOthers: true };
      const [first, final] = [inside[0], inside.at(-1)];
      const start = first.start + (first.node === range.startContainer ? range.startOffset : 0);
      return { ...flat, start, end: final.node === range.endContainer ? final.start + range.endOffset : final.end };
    }

    /** The parts of text nodes that an edit covers. New words go in the first, and take its formatting. */
    function partsOf({ start, end, replacement }) {
      const { nodes } = flattened(element);
      const covered = nodes.filter((each) => each.start < end && start < each.end);
      const beside = nodes.filter((each) => each.start <= start && start <= each.end);
      const parts = start < end ? covered : [/\s$/.test(replacement) ? beside.at(-1) : beside[0]].filter(Boolean);
      return parts.map((part, index) => ({
        start: Math.max(start, part.start),
        end: Math.min(end, part.end),
        replacement: index ? "" : replacement,
        isAfter: start < end || part.start === start,
      }));
    }

    async function edit(edits) {
      // From the end, so that the offsets hold. An editor may rebuild its nodes after each change.
      for (const { start, end, replacement, isAfter } of edits.flatMap(partsOf).reverse()) {
        const holders = flattened(element).nodes.filter((each) => each.start <= start && end <= each.end);
        const holder = isAfter ? holders.at(-1) : holders[0];
        if (!holder) return;
        selection().setBaseAndExtent(holder.node, start - holder.start, holder.node, end - holder.start);
        await pause();
        type(element, replacement, selection().getRangeAt(0));
        await pause();
      }
    }
    return { element, read, edit };
  }

  function fieldOf(element) {
    if (element?.matches("iframe, frame")) return "frame";
    const isPlain = element?.matches("textarea, input");
    if (!isPlain && !element?.isContentEditable) return "none";
    if (isSecret(element)) return "secret";
    if (!isPlain) return richField(element);
    return ["textarea", "text", "search"].includes(element.type) && !element.readOnly ? plainField(element) : "none";
  }

  return {
    /** The selection or else the whole field, or the `problem` that prevents it. */
    read() {
      const field = fieldOf(focused());
      if (typeof field === "string") return { problem: field };
      const { text, fixed, isOthers, ...selected } = field.read();
      const isPart = selected.start < selected.end;
      const { start, end } = isPart ? selected : { start: 0, end: text.trimEnd().length };
      if (isOthers || !text.slice(start, end).trim()) return { problem: "empty" };
      last = { field, text, start };
      const shifted = fixed.map((span) => ({ start: span.start - start, end: span.end - start }));
      return { text: text.slice(start, end), isPart, fixed: shifted };
    },

    /** Edits to what was read, in order. Gives a problem, or null. */
    async edit(edits) {
      const { field, text, start } = last;
      if (!field.element.isConnected || field.read().text !== text) return "changed";
      const placed = edits.map((edit) => ({ ...edit, start: edit.start + start, end: edit.end + start }));
      field.element.focus({ preventScroll: true });
      await field.edit(placed);
      await pause();
      return squeezed(field.read().text).trim() === squeezed(spliced(text, placed)).trim() ? null : "refused";
    },
  };
})();
