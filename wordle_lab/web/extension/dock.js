const ROOMY_WINDOW_PX = 1600;

/** The one place on the right. It shows the board of one notebook at a time. */
export class Dock {
  constructor(shell, widget) {
    this.shell = shell;
    this.widget = widget;
    this.boards = []; // the one on show is last
    widget.id = "wordle-dock";
    widget.title.label = "Wordle";
    widget.title.caption = "Wordle Lab";
  }

  show(board) {
    if (this.boards.at(-1) === board) return;
    this.boards = [...this.boards.filter((each) => each !== board), board];
    this.widget.node.replaceChildren(board.node);
  }

  open() {
    if (!this.widget.parent) {
      this.shell.add(this.widget, "right", { rank: 0 });
      if (window.innerWidth < ROOMY_WINDOW_PX) this.shell.collapseLeft?.();
    }
    // Activating a panel that is already open would close it in Notebook 7.
    if (!this.widget.isVisible) this.shell.activateById(this.widget.id);
  }

  release(board) {
    this.boards = this.boards.filter((each) => each !== board);
    this.widget.node.replaceChildren(this.boards.at(-1)?.node ?? "");
    if (!this.boards.length) this.widget.parent = null;
  }
}
