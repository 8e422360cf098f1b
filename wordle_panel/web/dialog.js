import { button, element } from "./dom.js";

/** One modal dialog, which shows a page of the extras and keeps it up to date. */
export class ExtrasDialog {
  constructor(board) {
    this.board = board;
  }

  /** `page(board)` gives {title, content(state)}; the content is redrawn as the state changes. */
  open(page) {
    this.close();
    const { title, content } = page(this.board);
    const body = element("div", { class: "wordle-dialog-body" });
    const node = element(
      "dialog",
      {
        class: "wordle-dialog",
        "aria-label": title,
        onclose: () => node.remove(),
        onclick: (event) => event.target === node && node.close(), // on the backdrop
      },
      element(
        "div",
        { class: "wordle-header" },
        element("h2", { class: "wordle-title" }, title),
        button("Close", () => node.close()),
      ),
      body,
    );
    this.node = node;
    this.fill = (state) => refill(body, content(state).filter(Boolean));
    this.fill(this.board.state);
    this.board.node.append(node);
    node.showModal();
  }

  draw(state) {
    if (this.node?.open) this.fill(state);
  }

  close() {
    this.node?.close();
  }
}

/** Elements that are there already are left in peace, so that they keep the focus. */
function refill(node, children) {
  if (children.some((child, i) => child !== node.children[i])) node.replaceChildren(...children);
}
