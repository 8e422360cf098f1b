import { BoardView } from "../../../wordle_panel/web/board.js";
import { button } from "../../../wordle_panel/web/dom.js";
import { updateCheck } from "../channel.js";
import { CheckView } from "../check.js";
import { FrameView } from "../frame.js";
import { Progress } from "../progress.js";
import { markLine } from "../where.js";
import { Banner } from "./banner.js";
import { Classroom } from "./classroom.js";
import { Link } from "./link.js";
import { offerPredictions } from "./predict.js";
import * as rescues from "./rescues.js";
import { explainWait } from "./waiting.js";
import { widgetDrawer } from "./widgets.js";

export const DOCKED_TYPE = "application/vnd.wordle-lab+json";
const PROGRESS_KEY = "wordle_lab_progress"; // in the notebook's metadata
const LAB_ID = /^[\w-]+$/;
const START_CALL = /^ *wordle_lab\.start\((?:["']([\w-]+)["'])?\)/m;
const CHECK_CELL = /^(?:#.*\n|import wordle_lab\n|\n)*wordle_lab\.check\(["']([\w-]+)["'](?:, *["'][\w-]+["'])?\)\s*$/;
const SAVE_AFTER_MS = 1000;

const NOT_STARTED = ["The lab hasn't started yet.", "Start the lab"];
const WELCOME_BACK = ["Welcome back. Pick up where you left off.", "Resume with my answers"];
const RESTARTED = ["Python has restarted.", "Resume with my answers"];
const WAITING = "Waiting for Python…";
const OTHER_TAB = "This notebook is open in another tab too. Close one, so that neither saves over the other.";

/** When two saves overlap, such as ours and an autosave, Jupyter reports a false conflict. */
function saveInTurn(context) {
  const save = context.save.bind(context);
  let latest = Promise.resolve();
  context.save = () => (latest = latest.then(save, save));
}

/**
 * Gives one open notebook its Check buttons and its board, if it is a lab. The lab is asleep, and
 * runs none of the notebook's code, until the student runs the game cell or presses a button.
 */
export class LabNotebook {
  constructor(panel, { dock, host, Widget, baseUrl }) {
    Object.assign(this, { panel, dock, host, Widget, baseUrl });
    this.checks = new Map();
    this.cellsRun = new WeakSet();
    this.board = new BoardView((message) => this.play(message));
    this.board.busyMessage = WAITING; // the banner says why, and what to do
    this.progress = new Progress(
      () => panel.model.getMetadata(PROGRESS_KEY),
      (saved) => {
        panel.model.setMetadata(PROGRESS_KEY, saved);
        this.saveSoon();
        this.classroom?.noteHints(saved.hints);
      },
    );
    panel.context.ready.then(() => this.setUp());
  }

  setUp() {
    const { panel } = this;
    const start = this.codeCells().map(({ source }) => START_CALL.exec(source)).find(Boolean);
    const lab = start ? (start[1] ?? "wordle") : panel.model.getMetadata("wordle_lab")?.lab;
    if (typeof lab === "string" && LAB_ID.test(lab)) this.becomeLab(lab);

    panel.sessionContext.iopubMessage.connect(({ session }, { content, parent_header: request }) => {
      if (request.session !== session.kernel.clientId) return; // another tab's cell
      const shown = content.data?.[DOCKED_TYPE];
      if (shown && LAB_ID.test(shown.lab)) this.onOurCellRun(shown);
    });
  }

  becomeLab(lab) {
    const { panel } = this;
    this.banner = new Banner(panel, new this.Widget());
    this.classroom = new Classroom(panel, lab, this);
    this.classroom.noteHints(this.progress.saved.hints);
    this.link = new Link(panel.sessionContext, lab, {
      host: this.host,
      onUpdate: (update, { isOwn }) => this.update(update, isOwn),
      onCellSent: () => this.shareCells(),
      onStalled: (isStalled) => this.explainWait(isStalled),
      onLost: () => this.isAwake && this.fallAsleep(...RESTARTED),
    });
    saveInTurn(panel.context);
    panel.addClass("wordle-notebook");
    const { editorConfig } = panel.content; // verdicts speak of lines by their numbers
    panel.content.editorConfig = { ...editorConfig, code: { ...editorConfig.code, lineNumbers: true } };
    this.placeChecks();
    panel.content.modelContentChanged.connect(() => this.markEdits());
    panel.model.cells.changed.connect(() => requestAnimationFrame(() => this.onCellsRearranged()));
    panel.disposed.connect(() => this.dock.release(this.board));
    this.dock.makeRoom();
    this.host.welcome(panel, this.banner);
    offerPredictions(panel.content.node);
    this.guardAgainstAccidents();
    this.fallAsleep(...(this.progress.saved.format ? WELCOME_BACK : NOT_STARTED));
    this.rejoin().catch(() => {}); // the first click will connect, or say why it can't
  }

  guardAgainstAccidents() {
    const { panel, board } = this;
    rescues.noticeOtherTabs(panel, () => this.banner.show("tabs", OTHER_TAB, "Done: reload", () => location.reload()));
    rescues.removeDeadInputBoxes(panel);
    const isInstructorsSource = this.codeCells().some(({ source }) => source.includes("### BEGIN SOLUTION"));
    if (isInstructorsSource) return;
    rescues.divertTyping(panel, (event) => board.node.offsetParent && board.onKey(event));
    rescues.keepTextRendered(panel);
    rescues.openWrittenAnswers(panel, () => this.saveSoon());
  }

  codeCells() {
    return [...this.panel.model.cells]
      .filter((cell) => cell.type === "code")
      .map((cell) => ({ id: cell.id, source: cell.sharedModel.getSource() }));
  }

  onCellsRearranged() {
    if (this.panel.isDisposed) return;
    this.placeChecks();
    this.shareCells(); // a deleted cell's function leaves the board
  }

  placeChecks() {
    const placed = new Set();
    for (const cell of this.panel.content.widgets) {
      const problem = CHECK_CELL.exec(cell.model.sharedModel.getSource())?.[1];
      if (!problem || cell.model.type !== "code" || placed.has(problem)) continue;
      placed.add(problem);
      if (!this.checks.has(problem)) {
        const view = new CheckView(problem, (message) => this.ask(message), this.progress);
        view.busyMessage = WAITING;
        view.showLine = (found) => this.showLine(view, found);
        this.checks.set(problem, view);
      }
      const { node } = this.checks.get(problem);
      cell.addClass("wordle-check-cell");
      if (node.parentNode !== cell.node) cell.node.append(node);
    }
  }

  /** Mark the line that a button's Where? has found, in place of any that it found before. */
  showLine(view, found) {
    view.unmark?.();
    view.unmark = found && markLine(this.panel.content.widgets.find(({ model }) => model.id === found.cell), found.line);
    if (found) this.classroom.noteLine(view.problem, found);
  }

  // Coming back

  /** After a reload the lab may still be awake in the kernel. This runs no code of the student's. */
  async rejoin() {
    if (!(await this.link.findLab())) return;
    await this.link.join();
    await this.link.request({ type: "hello" });
    this.checks.forEach((view) => view.resumeHints());
  }

  async onOurCellRun({ lab, problem }) {
    if (!this.link) this.becomeLab(lab);
    this.placeChecks();
    if (problem) return;
    this.link.join().catch(() => {}); // resuming then fails too, and says why
    await this.resumeOrSayWhyNot();
    this.takeDock({ open: true });
  }

  /** Bring back the functions and the game. The hints and the verdicts follow, one by one. */
  async resume() {
    this.waking ??= this.sendWithCells({ type: "restore", game: this.progress.saved.game });
    await this.waking.finally(() => (this.waking = null));
    setTimeout(() => this.resumeChecks()); // after the Check that woke the lab
  }

  async resumeChecks() {
    for (const view of this.checks.values()) if (this.isAwake) await view.resume();
  }

  resumeOrSayWhyNot() {
    return this.resume().catch((error) => this.fallAsleep(error.message, "Try again"));
  }

  fallAsleep(reason, label) {
    this.isAwake = false;
    this.checks.forEach((view) => view.draw(null));
    this.board.node.toggleAttribute("data-asleep", true);
    this.board.say(reason);
    this.banner.show("asleep", reason, label, () => this.resumeOrSayWhyNot());
  }

  // Requests and updates

  /** A request from a Check button. */
  async ask(message) {
    if (message.type !== "check") {
      const reply = await this.link.request(message);
      if (message.type === "play") this.takeDock({ open: true });
      return reply;
    }
    rescues.mendAnswerCells(this.panel.model, [...this.checks.keys()]);
    this.clearOldErrors(message.problem);
    this.save();
    if (!this.isAwake) await this.resume();
    return this.sendWithCells(message);
  }

  /** An error from before an edit mustn't stand above a verdict on the new code. */
  clearOldErrors(problem) {
    for (const cell of this.panel.model.cells) {
      // Jupyter doesn't know of an edit that was made before the page was loaded.
      const mayBeEdited = cell.isDirty || (cell.id === `${problem}-answer` && !this.cellsRun.has(cell));
      const hasError = () => cell.outputs.toJSON().some((output) => output.output_type === "error");
      if (cell.type === "code" && mayBeEdited && hasError()) cell.outputs.clear();
    }
  }

  /** A request from the board. Playing on is one more way to resume. */
  async play(message) {
    if (!this.isAwake) await this.resume();
    return this.link.request(message);
  }

  shareCells() {
    if (!this.isAwake || JSON.stringify(this.codeCells()) === this.sharedCells) return;
    this.sendWithCells({ type: "cells" }).catch(() => {}); // the next request will say what is wrong
  }

  sendWithCells(message) {
    const cells = this.codeCells();
    this.sharedCells = JSON.stringify(cells);
    return this.link.request({ ...message, cells });
  }

  update(update, isOwn) {
    if (this.panel.isDisposed) return;
    this.checks.forEach((view, problem) => updateCheck(view, problem, update));
    this.classroom.noteVerdicts(update.verdicts);
    this.markEdits();
    if (update.resumed === false) return;
    const wasAwake = this.isAwake;
    this.isAwake = true;
    this.banner.hide("asleep");
    if (!update.panel) return;
    const { widget } = update.panel; // a lab's own, whose updates answer no request of ours
    if (widget && !this.board.state) this.board = new FrameView((message) => this.play(message), widgetDrawer(this.panel, this.Widget));
    this.board.node.toggleAttribute("data-asleep", false);
    this.board.draw(update.panel);
    if (isOwn || widget) this.progress.noteGame(update.game);
    if (!wasAwake) this.offerGame();
  }

  markEdits() {
    if (this.panel.isDisposed) return;
    const sources = new Map(this.codeCells().map(({ id, source }) => [id, source]));
    for (const view of this.checks.values()) {
      const checked = Object.entries(view.result?.sources ?? {});
      const isOnPage = (id) => !id.startsWith("unnamed-");
      view.setEdited(checked.some(([id, source]) => isOnPage(id) && sources.get(id) !== source));
    }
  }

  async explainWait(isStalled) {
    const wait = (this.wait = isStalled ? (this.wait ?? { since: Date.now() }) : null);
    if (!wait) return this.banner.hide("python");
    const notice = await explainWait(this.link, wait);
    if (wait === this.wait) this.banner.show("python", ...notice);
  }

  // The dock

  offerGame() {
    const opener = new this.Widget();
    opener.addClass("wordle-opener");
    opener.node.append(button("Game", () => this.takeDock({ open: true })));
    this.panel.toolbar.insertItem(0, "wordle-game", opener); // does nothing the second time
    this.takeDock({ open: !this.dock.coversNotebook });
  }

  /** Show this notebook's board, unless another notebook with a board is in front. */
  takeDock({ open = false } = {}) {
    if (!this.board.state || (!this.panel.isVisible && open && this.dock.boards.length)) return;
    this.dock.show(this.board);
    if (open) this.dock.open();
  }

  // Running and saving

  beforeRun(cell) {
    this.cellsRun.add(cell.model);
    this.link?.guardCells();
    this.save();
  }

  afterRun() {
    this.shareCells(); // Jupyter sends Python nothing for an empty cell
    this.saveSoon();
  }

  save() {
    const { context, isDisposed } = this.panel;
    if (!this.link || isDisposed || !context.model.dirty || !context.contentsModel?.writable) return;
    // Run All asks once for each cell.
    this.saving ??= Promise.resolve().then(() => {
      this.saving = null;
      return context.save().catch(() => {}); // Jupyter shows the error itself
    });
  }

  saveSoon() {
    clearTimeout(this.saveTimer);
    this.saveTimer = setTimeout(() => this.save(), SAVE_AFTER_MS);
  }
}
