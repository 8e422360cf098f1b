import { element } from "./dom.js";

/** Copy the grid. Where the browser forbids that, show it ready to be copied. */
export async function shareGrid(board, dialog) {
  const isDark = getComputedStyle(board.node).colorScheme === "dark";
  const text = board.state.extras.share.replaceAll("⬜", isDark ? "⬛" : "⬜");
  try {
    await navigator.clipboard.writeText(text);
    board.say("Copied. Paste it anywhere.");
  } catch {
    const rows = text.split("\n").length;
    const box = element("textarea", { readonly: "", rows, "aria-label": "Your result" }, text);
    const advice = element("p", {}, "Copy this, with Ctrl+C or ⌘C, and paste it anywhere.");
    dialog.open(() => ({ title: "Share", content: () => [advice, box] }));
    box.focus();
    box.select();
  }
}
