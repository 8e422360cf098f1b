import { BoardView } from "../../wordle_panel/web/board.js";
import { shieldKeys } from "../../wordle_panel/web/dom.js";
import { Channel, updateCheck } from "./channel.js";
import { CheckView } from "./check.js";
import { FrameView } from "./frame.js";
import { Progress } from "./progress.js";

const DISCONNECTED = "Python has restarted. Choose Run All to bring back your work.";

/** A widget can't reach its notebook's metadata, so it uses the browser's storage if it may. */
function progressInBrowser(lab) {
  const key = `wordle-lab:progress:${lab}`;
  let storage;
  try {
    storage = localStorage;
  } catch {
    storage = {}; // refused in a sandboxed frame
  }
  return new Progress(
    () => JSON.parse(storage[key] ?? "null"),
    (saved) => (storage[key] = JSON.stringify(saved)),
  );
}

function render({ model, el }) {
  const problem = model.get("problem");
  const progress = progressInBrowser(model.get("lab"));
  const channel = new Channel(
    (message) => model.send(message),
    (update) => {
      if (update.replaced) return el.replaceChildren();
      if (problem) return updateCheck(view, problem, update);
      if (!view.state) shieldKeys(el.closest(".wordle-inline") ?? el); // a lab's own widgets too
      view.draw(update.panel);
      if (update.resumed) progress.noteGame(update.game);
    },
  );
  let isLive = true;
  const request = (message) =>
    isLive ? channel.request(message) : Promise.reject(new Error(DISCONNECTED));
  const PanelView = model.get("has_own_panel") ? FrameView : BoardView;
  const view = problem ? new CheckView(problem, request, progress) : new PanelView(request);

  const receive = (message) => channel.receive(message);
  model.on("msg:custom", receive);
  model.on("comm_live_update comm:close", () => {
    isLive = false;
    channel.abandon(new Error(DISCONNECTED));
  });
  el.append(view.node);
  const opening = problem
    ? request({ type: "hello" }).then(() => view.resume())
    : request({ type: "restore", game: progress.saved.game });
  opening.catch(() => {}); // a later click explains what is wrong
  return () => model.off("msg:custom", receive);
}

export default { render };
