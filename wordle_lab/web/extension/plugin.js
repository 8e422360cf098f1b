import { element } from "../../../wordle_panel/web/dom.js";
import { Dock } from "./dock.js";
import { drainFloods, reopenUploads } from "./files.js";
import { DOCKED_TYPE, LabNotebook } from "./notebook.js";
import { Preview } from "./preview.js";
import { saveFromAnywhere } from "./rescues.js";
import { Server } from "./server.js";
import { Site } from "./site.js";

/** `jupyter` holds all that the libraries in entry.js export. */
export function createPlugin(jupyter) {
  const { INotebookTracker, IRenderMimeRegistry, NotebookActions, PageConfig, Widget } = jupyter;

  /** Stands where the inline widget would. It shows nothing that comes from the file. */
  class DockedOutput extends Widget {
    async renderModel(model) {
      const isStart = !model.data[DOCKED_TYPE]?.problem;
      const text = "Running this cell starts the lab, and brings back your work.";
      this.node.replaceChildren(isStart ? element("p", { class: "wordle-aside" }, text) : "");
    }
  }

  async function activate(app, tracker, renderers) {
    const href = new URL("extension.css", import.meta.url);
    document.head.append(element("link", { rel: "stylesheet", href }));
    const factory = { safe: true, mimeTypes: [DOCKED_TYPE], createRenderer: () => new DockedOutput() };
    renderers.addFactory(factory, -100);

    drainFloods(app.serviceManager.contents);
    reopenUploads(app, tracker);
    const dock = new Dock(app.shell, new Widget());
    const isSite = Boolean(PageConfig.getOption("litePluginSettings"));
    const baseUrl = PageConfig.getBaseUrl();
    const host = isSite ? new Site(app, baseUrl) : new Server(jupyter);
    const notebooks = new WeakMap();
    const adopt = (panel) => notebooks.set(panel, new LabNotebook(panel, { dock, host, Widget, baseUrl }));
    tracker.forEach(adopt);
    tracker.widgetAdded.connect((_, panel) => adopt(panel));
    tracker.widgetAdded.connect(async (_, panel) => {
      await panel.context.ready;
      if (panel.context.path === PageConfig.getOption("wordlePreview")) new Preview(panel, jupyter);
    });
    tracker.currentChanged.connect((_, panel) => notebooks.get(panel)?.takeDock());
    NotebookActions.executionScheduled.connect((_, { notebook, cell }) => notebooks.get(notebook.parent)?.beforeRun(cell));
    NotebookActions.executed.connect((_, { notebook }) => notebooks.get(notebook.parent)?.afterRun());
    saveFromAnywhere(() => app.commands.execute("docmanager:save"));
    if (isSite) await host.reopenWork().catch(console.error); // the link itself still opens
  }

  return {
    id: "wordle-lab:plugin",
    autoStart: true,
    requires: [INotebookTracker, IRenderMimeRegistry],
    activate,
  };
}
