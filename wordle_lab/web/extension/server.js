const OFFLINE =
  "This page has lost touch with Python, and can't save. If the lab was stopped, start it again " +
  "and use the page that it opens.";

/** What to say and offer where Python runs on a Jupyter server. Site is its counterpart. */
export class Server {
  cannotLoad =
    "This notebook's Python can't load the lab. Choose Kernel → Change Kernel and pick the one " +
    "where wordle-lab is installed.";

  constructor({ KernelAPI }) {
    this.getKernelModel = KernelAPI.getKernelModel;
  }

  welcome() {}

  /** A notice for the Banner, unless Python is just busy. */
  async explainAbsence({ kernel }) {
    const model = await this.getKernelModel(kernel.id, kernel.serverSettings).catch(() => null);
    if (!model) return [OFFLINE];
    return ["starting", "restarting"].includes(model.execution_state) ? ["Python is starting…"] : null;
  }

  newStopAddress() {
    return ""; // a server can interrupt its Python
  }

  stop({ kernel }) {
    kernel.interrupt();
  }
}
