import { Banner } from "./banner.js";

const POLL_MS = 200;
const FOLLOWING = "This is a preview. It follows the lab's files as you save them.";
const BUILDING = "Building the lab…";
const STOPPED = "The preview has stopped, so this page no longer follows the lab's files.";
const RELEASED_KEY = "wordle_lab_released"; // in an answer cell's metadata: the text that we put there

const isAnswer = (id) => id.endsWith("-answer");

/** Keeps the notebook of `wordle-lab preview` in step with the lab's files. */
export class Preview {
  /** `jupyter` holds all that the libraries in entry.js export. */
  constructor(panel, { ServerConnection, Widget }) {
    this.panel = panel;
    this.server = ServerConnection;
    this.banner = new Banner(panel, new Widget());
    this.setAside = new Map(); // the answers to problems that the lab has dropped for now
    this.follow();
  }

  async follow() {
    const settings = this.server.makeSettings();
    while (!this.panel.isDisposed) {
      const address = `${settings.baseUrl}wordle-preview?version=${this.state?.version ?? ""}`;
      const news = await this.server.makeRequest(address, {}, settings).then((reply) => reply.json(), () => null);
      if (news?.version) await this.take(news);
      if (news) this.banner.show("preview", news.building ? BUILDING : FOLLOWING, ...this.offer());
      else this.banner.show("preview", STOPPED);
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }

  async take(state) {
    const earlier = this.state;
    this.state = state;
    if (state.fault) this.banner.show("fault", `Fault: ${state.fault}`);
    else this.banner.hide("fault");
    if (!state.cells.length) return;
    this.arrange(state.cells);
    this.panel.model.setMetadata("wordle_lab", { ...this.panel.model.getMetadata("wordle_lab"), lab: state.lab });
    const isStale = ![undefined, state.code].includes(this.panel.model.getMetadata(RELEASED_KEY));
    this.panel.model.setMetadata(RELEASED_KEY, state.code);
    const restart = isStale && this.panel.sessionContext.session?.kernel?.restart().catch(() => {});
    if (earlier && earlier.lab !== state.lab) {
      await Promise.all([restart, this.panel.context.save()]);
      location.reload(); // the buttons belong to one lab
    }
  }

  /** Makes the page's cells the lab's. What was typed stays, and so do cells that were added. */
  arrange(cells) {
    const notebook = this.panel.model.sharedModel;
    const wanted = new Set(cells.map(({ id }) => id));
    const isAdded = (cell) => /^[\da-f]{8}-[\da-f-]{27}$/.test(cell.id); // Jupyter gives it a UUID
    const remove = (cell) => {
      if (isAnswer(cell.id) && this.isTyped(cell)) this.setAside.set(cell.id, cell.getSource());
      notebook.deleteCell(notebook.cells.indexOf(cell));
    };
    const isBlank = notebook.cells.length === 1 && !notebook.cells[0].getSource();
    notebook.cells.filter((cell) => !wanted.has(cell.id) && (isBlank || !isAdded(cell))).forEach(remove);
    let position = 0;
    for (const cell of cells) {
      while (notebook.cells[position] && isAdded(notebook.cells[position])) position += 1;
      const source = cell.source.join("");
      let shown = notebook.cells.find(({ id }) => id === cell.id);
      const isInPlace = shown && shown === notebook.cells[position] && shown.cell_type === cell.cell_type;
      if (!isInPlace) {
        if (shown) remove(shown);
        shown = notebook.insertCell(position, { ...cell, source });
        if (this.setAside.has(cell.id)) shown.setSource(this.setAside.get(cell.id));
        this.setAside.delete(cell.id);
      } else if (shown.getSource() !== source && !(isAnswer(cell.id) && this.isTyped(shown))) {
        shown.setSource(source);
      }
      if (isAnswer(cell.id)) shown.setMetadata(RELEASED_KEY, source);
      position += 1;
    }
    if (this.typed) this.fillIn();
  }

  isTyped(cell) {
    return cell.getSource() !== (cell.getMetadata(RELEASED_KEY) ?? cell.getSource());
  }

  offer() {
    return this.typed ? ["Put my answers back", () => this.putBack()] : ["Fill in the solutions", () => this.fillIn()];
  }

  /** While they are filled in, the solutions follow the files too, unless one is edited on the page. */
  fillIn() {
    const [filled, typed] = [this.filled ?? new Map(), this.typed ?? new Map()];
    for (const cell of this.panel.model.sharedModel.cells) {
      const solution = this.state.solutions[cell.id];
      if (!solution || (filled.has(cell.id) && filled.get(cell.id) !== cell.getSource())) continue;
      if (!filled.has(cell.id) && this.isTyped(cell)) typed.set(cell.id, cell.getSource());
      if (cell.getSource() !== solution) cell.setSource(solution);
      filled.set(cell.id, solution);
    }
    Object.assign(this, { filled, typed });
    this.banner.hide("preview"); // it comes back with the other button
  }

  putBack() {
    for (const cell of this.panel.model.sharedModel.cells) {
      if (this.filled.has(cell.id)) cell.setSource(this.typed.get(cell.id) ?? cell.getMetadata(RELEASED_KEY));
    }
    this.filled = this.typed = null;
    this.banner.hide("preview");
  }
}
