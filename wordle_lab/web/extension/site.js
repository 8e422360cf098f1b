import { element } from "../../../wordle_panel/web/dom.js";

const LONGEST_LOAD_MS = 60_000;
const KEPT_HERE = "Your work is kept in this browser only.";
const LOADING = "Python is loading. The first visit can take a minute.";
const NOT_LOADED =
  "Python hasn't loaded. On a slow connection, keep waiting. Otherwise reload, or try another " +
  "browser. Your work is safe.";
const ASKING = "Python is waiting for input. Type it in the box, or restart Python: your code stays as it is.";
const STUCK = "The lab is still trying your code. If a line of it never ends, change that line, then restart Python.";

/** What to say and offer on the static site, where Python and the files live in the browser. */
export class Site {
  cannotLoad = NOT_LOADED;

  constructor(app, baseUrl) {
    this.app = app;
    this.baseUrl = baseUrl;
    document.body.classList.add("wordle-site");
    spellOutPercentSigns(app.serviceManager.contents);
    // JupyterLite reports some failures to load Python only in this way, and others not at all.
    window.addEventListener("unhandledrejection", ({ reason }) => {
      this.hasFailed ||= typeof reason === "string";
    });
  }

  welcome({ context }, banner) {
    banner.show("site", KEPT_HERE, "Download", () => {
      // From the page, not from the browser's storage, which may be full.
      const href = URL.createObjectURL(new Blob([context.model.toString()], { type: "application/x-ipynb+json" }));
      element("a", { href, download: context.path.split("/").pop() }).click();
    });
  }

  /** A notice for the Banner, unless Python is busy with a cell that Stop can reach. */
  explainAbsence({ hasAnswered, running, kernel, sessionContext }, wait) {
    if (hasAnswered && running.size && !kernel.hasPendingInput) return null;
    if (hasAnswered) return [running.size ? ASKING : STUCK, "Restart Python", () => sessionContext.restartKernel()];
    const hasFailed = this.hasFailed || Date.now() - wait.since > LONGEST_LOAD_MS;
    return hasFailed ? [NOT_LOADED, "Reload", () => location.reload()] : [LOADING];
  }

  /** Python stops its cell once this address is revoked: see browser_kernel.py. */
  newStopAddress() {
    return URL.createObjectURL(new Blob(["go on"]));
  }

  stop(link) {
    URL.revokeObjectURL(link.stopAddress);
    link.isGuarded = false; // the next cell needs a new address
  }

  /** Have the student's own notebook opened, whatever its name. Call this before the app starts. */
  async reopenWork() {
    const url = new URL(location);
    const linked = url.searchParams.get("path");
    this.app.restored.then(() => this.mendLayout({ mayBeEmpty: Boolean(linked) }));
    const work = linked && (await this.workOn(linked));
    if (!work) return;
    url.searchParams.set("path", encodeURIComponent(work)); // JupyterLite decodes it twice
    history.replaceState(history.state, "", url);
  }

  /** After a rename, a reload may bring back no notebook, or a blank one under the old name. */
  async mendLayout({ mayBeEmpty }) {
    const { commands, shell } = this.app;
    const open = (path) => path && commands.execute("docmanager:open", { path });
    const documents = [...shell.widgets("main")].filter((widget) => widget.context);
    if (!documents.length && !mayBeEmpty) await open(await this.latest(labOf));
    for (const shown of documents) {
      const work = await this.workOn(shown.context.path, { preferOwn: true });
      if (!work || work === shown.context.path) continue;
      await open(work);
      shown.dispose();
    }
  }

  /** If the site hands out a notebook at this path, the path of the latest copy with answers. */
  async workOn(path, { preferOwn = false } = {}) {
    const blank = await this.handedOut(path);
    if (!blank) return undefined;
    const isWork = (notebook) => labOf(notebook) === labOf(blank) && answersIn(notebook) !== answersIn(blank);
    const own = preferOwn && (await this.app.serviceManager.contents.get(path, { content: true }));
    return own && isWork(own.content) ? path : this.latest(isWork);
  }

  /** The path of the most recently saved notebook that passes a test. */
  async latest(test) {
    const notebooks = (await this.notebooksIn("")).filter(({ content }) => test(content));
    return notebooks.sort((a, b) => b.last_modified.localeCompare(a.last_modified))[0]?.path;
  }

  async handedOut(path) {
    const response = await fetch(`${this.baseUrl}files/${encodeURIComponent(path)}`);
    return response.json().catch(() => null);
  }

  async notebooksIn(folder) {
    const { contents } = this.app.serviceManager;
    const read = ({ type, path }) => {
      if (type === "directory") return this.notebooksIn(path);
      return type === "notebook" ? contents.get(path, { content: true }).catch(() => []) : [];
    };
    const { content: entries } = await contents.get(folder, { content: true });
    return (await Promise.all(entries.map(read))).flat();
  }
}

/** JupyterLite would take a name with a % in it, and then fail to save or open the file. */
function spellOutPercentSigns(contents) {
  const rename = contents.rename.bind(contents);
  contents.rename = (from, to) => rename(from, to.replaceAll("%", " percent"));
}

function labOf(notebook) {
  return notebook?.metadata?.wordle_lab?.lab;
}

function answersIn({ cells }) {
  const answers = cells.filter(({ id }) => id?.endsWith("-answer"));
  return answers.flatMap(({ source }) => source).join("");
}
