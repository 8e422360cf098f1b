import { Channel } from "../channel.js";

const NO_KERNEL = "Python isn't running. Choose Kernel → Restart Kernel, then try again.";
const NOT_INSTALLED =
  "This notebook's Python can't load the lab. Choose Kernel → Change Kernel and pick the one " +
  "where wordle-lab is installed.";
const RESTARTED = "Python restarted before it could answer. Try again.";

/** The connection between one notebook and the Session in its kernel. */
export class Link {
  constructor(sessionContext, lab, { onUpdate, onLost }) {
    this.sessionContext = sessionContext;
    this.lab = lab;
    this.target = `wordle_lab.${lab}`;
    this.onUpdate = onUpdate;
    this.opening = null;
    const lose = () => {
      this.channel?.abandon(new Error(RESTARTED));
      this.opening = this.channel = null;
      onLost();
    };
    sessionContext.kernelChanged.connect(lose);
    sessionContext.statusChanged.connect((_, status) => {
      if (["restarting", "autorestarting", "dead"].includes(status)) lose();
    });
  }

  get kernel() {
    return this.sessionContext.session?.kernel;
  }

  /** Start the lab in the kernel if need be, and send it a request. */
  async request(message) {
    this.opening ??= this.startLab().then(() => this.connect());
    try {
      await this.opening;
    } catch (error) {
      this.opening = null;
      throw error;
    }
    return this.channel.request(message);
  }

  /** Connect to a lab that is known to be running. This runs no code. */
  join() {
    this.opening ??= this.connect();
    return this.request({ type: "hello" });
  }

  /** After a reload, the kernel may still have the lab running. */
  async rejoin() {
    await this.sessionContext.ready;
    const info = await this.kernel?.requestCommInfo({ target_name: this.target });
    const comms = Object.values(info?.content.comms ?? {});
    if (comms.some((comm) => comm.target_name === this.target)) await this.join();
  }

  async startLab() {
    await this.sessionContext.ready;
    if (!this.kernel || this.kernel.status === "dead") throw new Error(NO_KERNEL);
    // The only code that this extension ever runs by itself. `lab` is a single word.
    const code = `import wordle_lab.kernel; wordle_lab.kernel.connect("${this.lab}")`;
    let status = "aborted"; // as happens behind a cell that fails
    while (status.startsWith("abort")) {
      const future = this.kernel.requestExecute({ code, silent: true, stop_on_error: false });
      const reply = await future.done.catch(() => Promise.reject(new Error(RESTARTED)));
      status = reply.content.status;
    }
    if (status !== "ok") throw new Error(NOT_INSTALLED);
  }

  async connect() {
    const comm = this.kernel.createComm(this.target);
    comm.commsOverSubshells = "disabled"; // requests must wait their turn among the cells
    const channel = new Channel((message) => comm.send(message), this.onUpdate);
    comm.onMsg = (message) => channel.receive(message.content.data);
    comm.open({});
    this.channel = channel;
  }
}
