// Help with the accidents that Jupyter makes easy for a beginner.
import { button, element } from "../../../wordle_panel/web/dom.js";

const NOT_STARTED = "Python doesn't know the lab's names, or yours, until the lab is started.";
const STARTED = "The lab has started. Run this cell again.";

/** A student who sees the board open starts typing, and Jupyter would take that for shortcuts. */
export function catchFirstGuess(panel, board) {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  const onKey = (event) => {
    listening.abort();
    const isPlainLetter = /^[a-z]$/i.test(event.key) && !(event.ctrlKey || event.metaKey || event.altKey);
    if (isPlainLetter && panel.content.mode === "command" && panel.content.node.contains(event.target)) {
      event.stopPropagation();
      board.onKey(event);
    }
  };
  window.addEventListener("pointerdown", () => listening.abort(), options);
  window.addEventListener("keydown", onKey, options);
}

/** A stray R or M turns the selected cell into text. Make the answer cells code again. */
export function mendAnswerCells({ sharedModel: notebook }) {
  notebook.cells.forEach((cell, index) => {
    if (cell.cell_type === "code") return;
    const { id, source, metadata } = cell.toJSON();
    const name = metadata.nbgrader?.grade_id ?? id;
    if (!name?.endsWith("-answer")) return;
    notebook.transact(() => {
      notebook.deleteCell(index);
      notebook.insertCell(index, { cell_type: "code", id: name, source, metadata });
    });
  });
}

/** Under a cell that has just failed for want of a name, offer to start the lab. */
export function offerToStart(panel, requestId, start) {
  const cell = panel.content.widgets.find((each) => each.outputArea?.future?.msg.header.msg_id === requestId);
  if (!cell) return;
  const offer = element("div", { class: "wordle-offer", "aria-live": "polite" }, NOT_STARTED);
  const say = (text) => offer.replaceChildren(text);
  offer.append(button("Start the lab", () => start().then(() => say(STARTED), (error) => say(error.message))));
  cell.node.append(offer);
  const withdraw = (outputs) => {
    if (outputs.length) return;
    offer.remove();
    outputs.changed.disconnect(withdraw);
  };
  cell.model.outputs.changed.connect(withdraw);
}
