import { button, element, shieldKeys, whenChanged } from "../../../wordle_panel/web/dom.js";
import { Membership } from "./membership.js";

const SHARED = "each Check's problem, verdict, named mistake and code, and the hints and lines you ask for";
const BEFORE_JOINING =
  `If you join, your instructor sees your name, ${SHARED}, starting with those on this page. ` +
  "Your code may be shown to the room, without your name, or any name, text or comment in it. It isn't for marks. " +
  "Nothing is sent unless you join, and you can leave.";
const CATCHING_UP = "Keep working: this page will catch up.";
const NOT_A_LINK = "That isn't a class's link. Copy the whole link that your instructor shows.";
const NEEDS_HTTPS = "This page is on HTTPS, so it can't reach a plain HTTP link. Open the link in a new tab instead.";
const CODE = /\/\w{8}$/;

// Read now, because JupyterLite rewrites the address as it starts.
const openedAt = location.href;

/** The strip above a notebook where a student joins a live class, asks for help, and leaves. */
export class Classroom {
  constructor(panel, lab, { banner, Widget, baseUrl }) {
    this.membership = new Membership(lab, baseUrl, () => this.draw());
    this.verdicts = {};
    this.hints = {};
    this.node = element("section", { class: "wordle-class", "aria-label": "Live class" });
    shieldKeys(this.node);
    banner.node.append(this.node);

    const opener = new Widget();
    opener.addClass("wordle-opener");
    this.openButton = button("Join a class", () => this.offer(!this.isOffered, { focus: true }));
    opener.node.append(this.openButton);
    panel.toolbar.insertItem(0, "wordle-class", opener);
    panel.disposed.connect(() => this.membership.close());
    addEventListener("storage", ({ key }) => key === this.membership.storageKey && this.draw());

    const invitation = new URL(openedAt).searchParams.has("class") && classLink(openedAt);
    if (invitation && invitation !== this.membership.saved.link) {
      this.membership.change({ link: invitation, name: "", until: 0, unsent: [] });
    }
    this.isInvited = Boolean(invitation);
    this.drawIfChanged = whenChanged((state) => this.drawState(state));
    this.offer(this.isInvited);
    this.membership.send();
  }

  // What the notebook tells us

  /** After a reload the page repeats its Checks by itself, which isn't news. */
  noteVerdicts(verdicts = {}) {
    for (const [problem, verdict] of Object.entries(verdicts)) {
      const known = this.verdicts[problem];
      this.verdicts[problem] = verdict;
      if (verdict.number !== known?.number) this.shareVerdict(problem, { evenIfSame: verdict.number > known?.number });
    }
  }

  noteHints(hints = {}) {
    this.hints = hints;
    for (const [problem, count] of Object.entries(hints)) {
      this.membership.addIfNew({ kind: "hint", problem, hints: Number(count) || 0 });
    }
  }

  noteLine(problem, { line, text, question }) {
    const verdict = `Look at line ${line}: ${text.trim()}\n${question}`;
    this.membership.addIfNew({ kind: "line", problem, verdict }, { evenIfSame: true });
  }

  shareVerdict(problem, options) {
    const { status, report } = this.verdicts[problem];
    if (report) this.membership.addIfNew({ kind: "check", problem, status, ...report }, options);
  }

  // Joining

  offer(isOffered, { focus = false } = {}) {
    this.isOffered = isOffered;
    this.draw();
    if (focus) this.node.querySelector("input")?.focus();
  }

  async join(text, name) {
    const link = classLink(text);
    if (!link) throw new Error(NOT_A_LINK);
    await this.membership.join(link, name.trim()).catch((error) => {
      const isBlocked = location.protocol === "https:" && link.startsWith("http:");
      throw isBlocked ? new Error(NEEDS_HTTPS) : error;
    });
    const inOrder = Object.keys(this.verdicts).sort((a, b) => this.verdicts[a].number - this.verdicts[b].number);
    inOrder.forEach((problem) => this.shareVerdict(problem));
    this.noteHints(this.hints);
  }

  // Drawing

  draw() {
    const { isJoined, isAsking, place, trouble, saved } = this.membership;
    if (isJoined) this.isOffered = false;
    this.drawIfChanged(isJoined ? { name: saved.name, isAsking, place, trouble } : { isOffered: this.isOffered });
  }

  drawState(state) {
    const hadFocus = this.node.contains(document.activeElement);
    this.openButton.hidden = Boolean(state.name);
    this.node.dataset.state = state.name ? (state.trouble ? "behind" : "joined") : "out";
    this.node.replaceChildren(...(state.name ? this.status(state) : state.isOffered ? this.form() : []));
    if (hadFocus) this.node.querySelector("button")?.focus();
  }

  status({ name, isAsking, place, trouble }) {
    const { membership } = this;
    const queueing = place && !trouble ? `You are number ${place} in the queue.` : "Asking for help…";
    return [
      element(
        "p",
        {},
        ["In the class as ", element("bdi", {}, name), `. Your instructor sees ${SHARED}. `],
        trouble && element("strong", {}, `${trouble} ${CATCHING_UP} `),
        isAsking && element("strong", { class: "wordle-place" }, queueing),
      ),
      isAsking
        ? button("Never mind", () => membership.add({ kind: "withdraw" }))
        : button("Ask for help", () => membership.add({ kind: "ask" })),
      button("Leave", () => membership.leave()),
    ];
  }

  form() {
    const { saved } = this.membership;
    const link = element("input", { name: "link", required: true, value: saved.link, spellcheck: "false" });
    const name = element("input", { name: "name", required: true, value: saved.name, maxlength: 60 });
    const refusal = element("strong", { role: "alert" });
    const submit = element("button", { class: "wordle-button wordle-main" }, "Join");
    const onsubmit = async (event) => {
      event.preventDefault();
      submit.disabled = true;
      refusal.textContent = "";
      await this.join(link.value, name.value).catch((error) => (refusal.textContent = error.message));
      submit.disabled = false;
    };
    const fields = [!this.isInvited && element("label", {}, "Class link", link), element("label", {}, "Your name", name)];
    return [
      element("p", {}, BEFORE_JOINING),
      element("form", { onsubmit }, fields, submit, button("Not now", () => this.offer(false)), refusal),
    ];
  }
}

/** The class's link, from the link as typed or from the address of the page that it leads to. */
function classLink(text) {
  const typed = text.trim();
  try {
    const url = new URL(/^https?:\/\//i.test(typed) ? typed : `http://${typed}`);
    const code = url.searchParams.get("class");
    const path = (code ? url.pathname.replace(/\/site\/lab\/.*/, `/${code}`) : url.pathname).replace(/[/.]+$/, "");
    return CODE.test(path) ? url.origin + path.replace(CODE, (found) => found.toLowerCase()) : null;
  } catch {
    return null;
  }
}
