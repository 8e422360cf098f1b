import { Channel } from "../channel.js";

const PATIENCE_MS = 3000;
const NO_KERNEL = "Python isn't running. Choose Kernel → Restart Kernel, then try again.";
const RESTARTED = "Python restarted before it could answer. Try again.";

/** The connection between one notebook and the Session in its kernel. */
export class Link {
  /** `onStalled(true)` means that Python has left us waiting, and `false` that it has answered. */
  constructor(sessionContext, lab, { host, onUpdate, onCellSent, onStalled, onLost }) {
    Object.assign(this, { sessionContext, lab, host, onUpdate, onCellSent, onStalled });
    this.target = `wordle_lab.${lab}`;
    this.running = new Set(); // the cells that Python hasn't finished
    this.held = []; // what waits for them
    this.awaited = 0;
    this.hasAnswered = false;

    const startAfresh = () => {
      this.channel?.abandon(new Error(RESTARTED));
      if (this.channel) this.opening = this.channel = null;
      this.hasAnswered = this.isGuarded = false;
      this.kernel?.anyMessage.connect(this.overhear, this);
      this.release();
      onLost();
    };
    sessionContext.kernelChanged.connect(startAfresh);
    sessionContext.statusChanged.connect((_, status) => {
      if (["restarting", "autorestarting", "dead"].includes(status)) startAfresh();
    });
    sessionContext.connectionStatusChanged.connect(() => this.watch());
    this.kernel?.anyMessage.connect(this.overhear, this);
  }

  get kernel() {
    return this.sessionContext.session?.kernel;
  }

  /** Start the lab in the kernel if need be, and send it a request. */
  request(message) {
    return this.watching(async () => {
      await this.open(() => this.startLab());
      await this.cellsDone();
      if (!this.channel) throw new Error(RESTARTED);
      return this.channel.request(message);
    });
  }

  /** Connect to a lab that is known to be running. This runs no code. */
  join() {
    return this.open(() => {});
  }

  /** Whether the kernel has the lab running, as it may after a reload. */
  async findLab() {
    await this.sessionContext.ready;
    this.watch();
    const info = await this.kernel?.requestCommInfo({ target_name: this.target });
    return Object.values(info?.content.comms ?? {}).some((comm) => comm.target_name === this.target);
  }

  open(prepare) {
    this.opening ??= this.connect(prepare).catch((error) => {
      this.opening = null;
      throw error;
    });
    return this.opening;
  }

  async connect(prepare) {
    await prepare();
    await this.cellsDone();
    const comm = this.kernel.createComm(this.target);
    comm.commsOverSubshells = "disabled"; // requests must wait their turn among the cells
    const channel = new Channel((message) => comm.send(message), this.onUpdate);
    comm.onMsg = (message) => channel.receive(message.content.data);
    comm.open({});
    this.channel = channel;
  }

  async startLab() {
    await this.sessionContext.ready;
    // This and `guardCells` have all the code that the extension runs by itself. `lab` is one word.
    const code = `import wordle_lab.kernel; wordle_lab.kernel.connect("${this.lab}")`;
    let reply = { status: "aborted" }; // as happens behind a cell that fails
    while (reply.status.startsWith("abort")) {
      await this.cellsDone();
      if (!this.kernel || this.kernel.status === "dead") throw new Error(NO_KERNEL);
      const future = this.kernel.requestExecute({ code, silent: true, stop_on_error: false });
      reply = (await future.done.catch(() => Promise.reject(new Error(RESTARTED)))).content;
    }
    if (reply.status !== "ok") throw new Error(reply.ename?.includes("LabMissing") ? reply.evalue : this.host.cannotLoad);
  }

  /** Have the kernel cap what cells print, and listen for Stop. Call this before a cell is sent. */
  guardCells() {
    if (this.isGuarded || !this.kernel || this.kernel.status === "dead") return;
    this.isGuarded = true;
    this.stopAddress = this.host.newStopAddress();
    const code = `import wordle_lab.kernel; wordle_lab.kernel.guard_cells("${this.stopAddress}")`;
    this.kernel.requestExecute({ code, silent: true, stop_on_error: false }).done.catch(() => {});
  }

  /** We send nothing while cells run: JupyterLite drops all that is queued behind one that fails. */
  async cellsDone() {
    if (this.running.size) await new Promise((resolve) => this.held.push(resolve));
  }

  release() {
    this.running.clear();
    this.held.splice(0).forEach((resolve) => resolve());
    this.watch({ hasMoved: true });
  }

  overhear(_, { msg: { header, parent_header: parent, channel, content }, direction }) {
    if (header.msg_type === "execute_request" && !content.silent) {
      this.running.add(header.msg_id);
      this.onCellSent();
      this.watch();
    } else if (channel === "shell" && direction === "recv") {
      this.hasAnswered = true;
      const wasCell = this.running.delete(parent.msg_id);
      if (!this.running.size || (wasCell && content.status === "error")) this.release();
      else this.watch({ hasMoved: wasCell });
    }
  }

  async watching(action) {
    this.awaited++;
    this.watch();
    try {
      return await action();
    } finally {
      this.awaited--;
      this.watch({ hasMoved: true });
    }
  }

  /** Run the clock for as long as Python owes an answer and gives none. */
  watch({ hasMoved = false } = {}) {
    const isOwed = this.running.size || this.awaited || !this.hasAnswered;
    const isWaiting = this.kernel && (isOwed || this.kernel.connectionStatus !== "connected");
    if (hasMoved || !isWaiting) {
      this.clock = clearInterval(this.clock);
      this.onStalled(false);
    }
    if (isWaiting) this.clock ??= setInterval(() => this.onStalled(true), PATIENCE_MS);
  }
}
