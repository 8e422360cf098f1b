// Help with the accidents that Jupyter makes easy for a beginner.

const GENERATED_ID = /^[\da-f-]{8,}$/; // the lab's own cells have names
const ANSWER_PROMPT = /^Double-click here\b.*$/;

/**
 * Outside an editor, Jupyter takes each letter for a shortcut: `crane` would copy the selected
 * cell, make it raw text and add another. Those keys go to `onKey`, or into a written answer.
 */
export function divertTyping(panel, onKey) {
  const divert = (event) => {
    const isTyping = /^\S$/u.test(event.key) && !(event.ctrlKey || event.metaKey || event.altKey);
    if (!isTyping || !panel.content.node.contains(event.target) || takesKeys(event.target)) return;
    event.stopPropagation();
    if (isWrittenAnswer(panel.content.activeCell)) startWriting(panel.content);
    else onKey(event);
  };
  listenFirst(panel, "keydown", divert);
}

/** A double click, or Enter, would turn the lab's text into its source, solutions and all. */
export function keepTextRendered(panel) {
  const refuse = (event) => {
    const cell = panel.content.widgets.find(({ node }) => node.contains(event.target));
    if (cell?.model.type !== "markdown" || !cell.rendered) return;
    const { id } = cell.model;
    if (!GENERATED_ID.test(id) && !id.endsWith("-answer")) event.stopPropagation();
  };
  listenFirst(panel, "dblclick", refuse);
  listenFirst(panel, "keydown", (event) => {
    const isPlain = !(event.shiftKey || event.ctrlKey || event.metaKey || event.altKey);
    if (event.key === "Enter" && isPlain) refuse(event);
  });
}

/** Jupyter's double click shows a text's source, but gives it no caret. `onEdit` follows each edit. */
export function openWrittenAnswers({ content: notebook }, onEdit) {
  notebook.node.addEventListener("dblclick", ({ target }) => {
    const cell = notebook.activeCell;
    if (cell?.model.type === "markdown" && !cell.rendered && !takesKeys(target)) startWriting(notebook);
  });
  notebook.modelContentChanged.connect(() => notebook.activeCell?.model?.type === "markdown" && onEdit());
}

function isWrittenAnswer(cell) {
  return cell?.model.type === "markdown" && cell.model.id.endsWith("-answer");
}

/** Put the caret at the end. What is typed replaces an untouched prompt. */
function startWriting(notebook) {
  const { editor, model } = notebook.activeCell;
  notebook.mode = "edit";
  editor.focus();
  // The editor's own selection would reach the browser too late for a key that is already down.
  getSelection().selectAllChildren(editor.host.querySelector(".cm-content"));
  if (!ANSWER_PROMPT.test(model.sharedModel.getSource())) getSelection().collapseToEnd();
}

/** Jupyter leaves the box of an `input()` that was stopped, although nothing will read it. */
export function removeDeadInputBoxes({ content: notebook, sessionContext }) {
  sessionContext.statusChanged.connect(() => {
    // The status changes a moment before the cell's `future` is done.
    for (const { outputArea } of notebook.widgets) {
      const boxes = outputArea?.widgets.filter((each) => each.hasClass("jp-OutputArea-stdin-item")) ?? [];
      const remove = () => boxes.forEach((box) => box.dispose());
      if (boxes.length) outputArea.future?.done.then(remove, remove);
    }
  });
}

/** The board and the buttons shut out Jupyter's shortcuts, but this one must work everywhere. */
export function saveFromAnywhere(save) {
  let latest = Promise.resolve(); // Jupyter drops a save that is asked for during another
  const onKey = (event) => {
    const isSave = event.key?.toLowerCase() === "s" && (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey;
    if (!isSave || !event.target.closest?.("#wordle-dock, .wordle-check, .wordle-prediction")) return;
    event.preventDefault();
    event.stopPropagation();
    latest = latest.then(save, save);
  };
  window.addEventListener("keydown", onKey, { capture: true });
}

/** Two tabs would save over each other's work. `onClash` is called in the later one. */
export function noticeOtherTabs(panel, onClash) {
  const tabs = new BroadcastChannel(`wordle-lab:${location.pathname.split("/lab")[0]}`);
  tabs.onmessage = ({ data: { opened, alreadyOpen } }) => {
    if (opened === panel.context.path) tabs.postMessage({ alreadyOpen: opened });
    if (alreadyOpen === panel.context.path) onClash();
  };
  tabs.postMessage({ opened: panel.context.path });
  panel.disposed.connect(() => tabs.close());
}

/** The toolbar can turn an answer cell into text. Make those of these problems code again. */
export function mendAnswerCells({ sharedModel: notebook }, problems) {
  notebook.cells.forEach((cell, index) => {
    if (cell.cell_type === "code") return;
    const { id, source, metadata } = cell.toJSON();
    const name = metadata.nbgrader?.grade_id ?? id;
    if (!problems.some((problem) => name === `${problem}-answer`)) return;
    notebook.transact(() => {
      notebook.deleteCell(index);
      notebook.insertCell(index, { cell_type: "code", id: name, source, metadata });
    });
  });
}

/** Hear an event before Jupyter does, for as long as the notebook is open. */
function listenFirst(panel, type, listener) {
  window.addEventListener(type, listener, { capture: true });
  panel.disposed.connect(() => window.removeEventListener(type, listener, { capture: true }));
}

function takesKeys(node) {
  return node.closest("input, textarea, select, [contenteditable=true], .jupyter-widgets");
}
