import { button, element, prose, shieldKeys } from "../../wordle_panel/web/dom.js";
import { stepper } from "./stepper.js";
import { whereButton } from "./where.js";

const CHECK_BUSY_AFTER_MS = 3000;
const CHECK_BUSY = "Still waiting for Python. If a cell never ends, press the ■ stop button.";
const STALE = "This verdict is stale: the code has changed since. Press Check again.";

/** One problem's Check button, its verdict, and its hints. `request` is as for a BoardView. */
export class CheckView {
  constructor(problem, request, progress) {
    this.problem = problem;
    this.request = (type) => request({ type, problem });
    this.progress = progress;
    this.busyMessage = CHECK_BUSY;
    this.result = null;

    this.hintButton = button("Hint", () => this.attempt(() => this.openHint()));
    this.remark = element("span", { class: "wordle-remark", "aria-live": "polite" });
    this.verdict = element("div", { class: "wordle-result", "aria-live": "polite" });
    this.followUps = element("div", { class: "wordle-actions" });
    this.pointer = element("div", { class: "wordle-where", "aria-live": "polite" });
    this.showLine = () => {}; // a page that can reach the editor marks the line there too
    this.steps = element("div");
    this.hints = element("ol", { class: "wordle-hints", "aria-live": "polite" });
    const checkButton = button("Check", () => this.checkAndShow(), { class: "wordle-button wordle-main" });
    this.node = element(
      "div",
      { class: "wordle-check", "data-problem": problem, "data-status": "idle" },
      element("div", { class: "wordle-actions" }, checkButton, this.hintButton, this.remark),
      [this.verdict, this.followUps, this.pointer, this.steps, this.hints],
    );
    shieldKeys(this.node);
  }

  async checkAndShow() {
    const asked = Date.now();
    await this.check();
    const isStillLooking = Date.now() - asked < CHECK_BUSY_AFTER_MS;
    if (isStillLooking) this.verdict.scrollIntoView({ block: "nearest" });
  }

  async check() {
    if (this.isRunning) return;
    this.draw(null);
    this.isRunning = true;
    this.showStatus();
    this.progress.noteCheck(this.problem);
    const timer = setTimeout(() => (this.remark.textContent = this.busyMessage), CHECK_BUSY_AFTER_MS);
    await this.attempt(async () => {
      try {
        await this.request("check");
      } finally {
        clearTimeout(timer);
        this.isRunning = false;
        this.showStatus();
      }
    });
  }

  /** Bring back the hints and the verdict of an earlier sitting. The verdict is found afresh. */
  async resume() {
    await this.resumeHints();
    if (!this.result && this.progress.wasChecked(this.problem)) await this.check();
  }

  async resumeHints() {
    if (!this.progress.hintsOpened(this.problem)) return;
    await this.attempt(async () => this.drawHints((await this.request("hints")).hints));
  }

  /** Show a result from Python, or nothing. */
  draw(result) {
    const isNew = result?.number !== this.result?.number;
    this.result = result;
    if (isNew) {
      this.isEdited = false;
      this.verdict.innerHTML = result?.html ?? ""; // escaped by our templates
      this.steps.replaceChildren();
      this.pointer.replaceChildren();
      this.showLine(null);
      this.followUps.replaceChildren(
        result?.locatable ? whereButton(this) : "",
        result?.steppable ? button("Step through", () => this.attempt(() => this.step())) : "",
        result?.playable ? button("Play it on the board", () => this.play()) : "",
      );
    }
    this.showStatus();
  }

  /** Say whether a cell that the verdict depends on now differs from what was checked. */
  setEdited(isEdited) {
    if (isEdited === this.isEdited) return;
    this.isEdited = isEdited;
    this.showStatus();
  }

  showStatus() {
    const isStale = Boolean(this.result && (this.result.stale || this.isEdited));
    const settled = this.result && !isStale ? this.result.status : "idle";
    this.node.dataset.status = this.isRunning ? "running" : settled;
    this.node.toggleAttribute("data-stale", isStale);
    this.followUps.hidden = isStale || !this.followUps.childElementCount;
    this.pointer.toggleAttribute("data-stale", isStale);
    if (isStale) this.showLine(null); // the line may have moved
    this.remark.textContent = this.isRunning ? "Checking…" : isStale ? STALE : "";
  }

  async openHint() {
    const { hints } = await this.request("hints");
    const opened = Math.min(this.progress.hintsOpened(this.problem) + 1, hints.length);
    this.progress.noteHints(this.problem, opened);
    this.drawHints(hints);
    this.hints.lastChild?.scrollIntoView({ block: "nearest" }); // a long verdict may lie between
  }

  drawHints(hints) {
    const fresh = hints.slice(this.hints.childElementCount, this.progress.hintsOpened(this.problem));
    this.hints.append(...fresh.map((hint) => element("li", {}, prose(hint))));
    const left = hints.length - this.hints.childElementCount;
    this.hintButton.textContent = left ? `Next hint (${left} left)` : "No more hints";
    this.hintButton.disabled = !left;
  }

  async step() {
    const node = stepper(await this.request("steps"));
    this.steps.replaceChildren(node);
    node.scrollIntoView({ block: "nearest" });
    node.querySelector("input")?.focus({ preventScroll: true });
  }

  play() {
    this.attempt(() => this.request("play"));
  }

  async attempt(action) {
    try {
      await action();
    } catch (error) {
      this.remark.textContent = error.message;
    }
  }
}
