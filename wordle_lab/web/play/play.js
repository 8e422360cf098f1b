import { BoardView } from "../../../wordle_panel/web/board.js";
import { localDate } from "../../../wordle_panel/web/clock.js";

const STOPPED = "The game has stopped. Run wordle-lab play again, and open its new address.";

async function askServer(message) {
  const options = { method: "POST", body: JSON.stringify(message) };
  const response = await fetch(`act${location.search}`, options).catch(() => null);
  if (!response?.ok) throw new Error(STOPPED);
  const { panel, reply } = await response.json();
  pageBoard.draw(panel);
  return reply;
}

function followSystemTheme() {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  dark.onchange = () => document.documentElement.setAttribute("theme", dark.matches ? "dark" : "light");
  dark.onchange();
}

const pageBoard = new BoardView(askServer);
pageBoard.busyMessage = "One moment…";
const refreshBoard = () => pageBoard.act({ type: "today", date: localDate() });

followSystemTheme();
document.querySelector("main").append(pageBoard.node);
pageBoard.node.focus();
document.addEventListener("keydown", (event) => pageBoard.onKey(event)); // after a click beside it
window.addEventListener("focus", refreshBoard); // another window may have played on
refreshBoard();
