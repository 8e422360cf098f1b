import { button, element } from "../../wordle_panel/web/dom.js";

const NOT_FOUND = "No line was found: it may take more than a small change.";
const STEP_INSTEAD = "Step through the test, and watch for the first value that surprises you.";

/** The first press shows the line at fault, and the second asks a question about it. */
export function whereButton(view) {
  const { pointer, result } = view;
  let found;

  async function look() {
    node.disabled = true;
    pointer.replaceChildren(element("p", {}, "Looking…"));
    const reply = await view.request("where").finally(() => {
      node.disabled = false;
      if (view.result?.number === result.number) pointer.replaceChildren();
    });
    if (view.result?.number !== result.number) return; // there has been another Check meanwhile
    if (!reply.line) {
      pointer.append(element("p", {}, NOT_FOUND, " ", result.steppable ? STEP_INSTEAD : ""));
      node.nextElementSibling?.focus();
      return node.remove();
    }
    found = reply;
    const lead = element("strong", {}, `Look at line ${found.line}: `);
    pointer.append(element("p", {}, lead, element("code", {}, found.text.trim())));
    node.textContent = "What about it?";
    node.focus({ preventScroll: true });
    pointer.scrollIntoView({ block: "nearest" });
    if (!view.node.hasAttribute("data-stale")) view.showLine(found);
  }

  function ask() {
    pointer.append(element("p", {}, found.question));
    pointer.scrollIntoView({ block: "nearest" });
    node.nextElementSibling?.focus({ preventScroll: true });
    node.remove();
  }

  const node = button("Where?", () => (found ? ask() : view.attempt(look)));
  return node;
}

/** Draw a band behind a line of a notebook's cell. Returns what takes it away again. */
export function markLine(cell, number) {
  const editor = cell?.editor?.editor; // CodeMirror's own view
  if (!editor || number > editor.state.doc.lines) return () => {};
  const { top, height } = editor.lineBlockAt(editor.state.doc.line(number).from);
  cell.node.style.setProperty("--wordle-line-top", `${top}px`);
  cell.node.style.setProperty("--wordle-line-height", `${height}px`);
  cell.addClass("wordle-has-line");
  return () => cell.isDisposed || cell.removeClass("wordle-has-line");
}
