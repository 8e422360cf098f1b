import { element } from "../../../wordle_panel/web/dom.js";
import { Dock } from "./dock.js";
import { DOCKED_TYPE, LabNotebook } from "./notebook.js";

export function createPlugin({ Widget }, { INotebookTracker }, { IRenderMimeRegistry }) {
  /** Stands where the inline widget would. It shows nothing that comes from the file. */
  class DockedOutput extends Widget {
    async renderModel(model) {
      const isPanel = !model.data[DOCKED_TYPE]?.problem;
      const text = "Running this cell opens the game on the right.";
      this.node.replaceChildren(isPanel ? element("p", { class: "wordle-aside" }, text) : "");
    }
  }

  function activate(app, tracker, renderers) {
    const href = new URL("extension.css", import.meta.url);
    document.head.append(element("link", { rel: "stylesheet", href }));
    const factory = { safe: true, mimeTypes: [DOCKED_TYPE], createRenderer: () => new DockedOutput() };
    renderers.addFactory(factory, -100);

    const dock = new Dock(app.shell, new Widget());
    const notebooks = new WeakMap();
    const adopt = (panel) => notebooks.set(panel, new LabNotebook(panel, dock));
    tracker.forEach(adopt);
    tracker.widgetAdded.connect((_, panel) => adopt(panel));
    tracker.currentChanged.connect((_, panel) => notebooks.get(panel)?.takeDock());
  }

  return {
    id: "wordle-lab:plugin",
    autoStart: true,
    requires: [INotebookTracker, IRenderMimeRegistry],
    activate,
  };
}
