import { element, prose, shieldKeys } from "../../wordle_panel/web/dom.js";
import { notices, strip } from "../../wordle_panel/web/notices.js";

const LABS_FAULT = "The lab's panel hit a fault. This is not about your code, and Check still works.";

/**
 * What stands around a lab's own widget: its message, errors, printing and the strip of problems. It takes a
 * BoardView's place. `drawWidget(id, node)` is left out where the widget is on the page already.
 */
export class FrameView {
  constructor(request, drawWidget) {
    this.drawWidget = drawWidget;
    this.state = null;
    this.title = element("h2", { class: "wordle-title" });
    this.message = element("div", { class: "wordle-message", role: "status" });
    this.stage = element("div", { class: "wordle-own-stage" });
    this.below = element("div", { class: "wordle-below" });
    const wake = () => this.node.hasAttribute("data-asleep") && request({ type: "hello" }).catch(({ message }) => this.say(message));
    this.node = element("section", { class: "wordle-panel wordle-frame", "aria-label": "The lab's panel", onclick: wake });
    this.node.append(drawWidget ? this.title : "", this.message, this.stage, this.below);
    shieldKeys(this.node);
    this.sections = [notices(this), strip(this)];
  }

  draw(state) {
    if (state.widget !== this.state?.widget) this.drawWidget?.(state.widget, this.stage);
    this.state = state;
    this.label = this.title.textContent = state.title;
    this.say(state.message);
    const faults = state.fault ? [{ headline: LABS_FAULT, advice: `Tell your instructor: ${state.fault}.` }] : [];
    this.sections.forEach((draw) => draw({ ...state, complaints: [...faults, ...state.complaints] }));
  }

  say(text) {
    if (text !== this.said) this.message.replaceChildren(...prose(text).filter(Boolean));
    this.said = text;
  }
}
