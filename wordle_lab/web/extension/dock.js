import { button, element } from "../../../wordle_panel/web/dom.js";

const ROOMY_WINDOW_PX = 1600; // for the file list, a notebook and the game
const NARROW_WINDOW_PX = 1000;
const PHONE = matchMedia("(max-width: 599px)"); // as in extension.css: the game fills the screen

/** The one place on the right. It shows the board of one notebook at a time. */
export class Dock {
  constructor(shell, widget) {
    this.shell = shell;
    this.widget = widget;
    this.boards = []; // the one on show is last
    this.slot = element("div", { class: "wordle-slot" });
    const closer = button("Back to the notebook", () => this.close(), { class: "wordle-button wordle-closer" });
    widget.node.append(closer, this.slot);
    widget.id = "wordle-dock";
    widget.title.caption = "Wordle Lab";
    let width = innerWidth;
    addEventListener("resize", () => {
      if (innerWidth < width && document.querySelector(".wordle-notebook")) this.makeRoom();
      width = innerWidth;
      widget.parent?.fit(); // Jupyter reads the width's limits, which follow the window, only when asked
    });
  }

  get coversNotebook() {
    return PHONE.matches;
  }

  show(board) {
    if (this.boards.at(-1) === board) return;
    this.boards = [...this.boards.filter((each) => each !== board), board];
    this.drawLast();
  }

  drawLast() {
    const board = this.boards.at(-1);
    this.slot.replaceChildren(board?.node ?? "");
    this.widget.title.label = board?.label ?? "Wordle";
  }

  open() {
    if (!this.widget.parent) this.shell.add(this.widget, "right", { rank: 0 });
    // Activating a panel that is already open would close it in Notebook 7.
    if (this.widget.isVisible) return;
    this.makeRoom({ withGame: true });
    this.shell.activateById(this.widget.id);
  }

  close() {
    this.shell.collapseRight();
  }

  /** Fold the list of files away, unless the window is wide enough. */
  makeRoom({ withGame = this.widget.isVisible } = {}) {
    if (innerWidth < (withGame ? ROOMY_WINDOW_PX : NARROW_WINDOW_PX)) this.shell.collapseLeft?.();
  }

  release(board) {
    this.boards = this.boards.filter((each) => each !== board);
    this.drawLast();
    if (!this.boards.length) this.widget.parent = null;
  }
}
