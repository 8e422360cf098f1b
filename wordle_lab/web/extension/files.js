// Accidents that come to a lab through its file.

const FLOOD_CHARACTERS = 400_000; // twice what flooding.py lets a cell print
const KEPT_CHARACTERS = 5000;
const KEPT_OUTPUTS = 500;
const CUT = "\nThis cell printed too much, so the rest was left out. A loop may never end.\n";

/** A notebook may have been saved with a flood in it. Cut that short before the page sees it. */
export function drainFloods(contents) {
  const get = contents.get.bind(contents);
  contents.get = async (...request) => {
    const file = await get(...request);
    if (file.content?.metadata?.wordle_lab) file.content.cells?.forEach(drain);
    return file;
  };
}

function drain(cell) {
  const textOf = ({ text = "" }) => (Array.isArray(text) ? text.join("") : text);
  const printed = cell.outputs?.map(textOf).join("") ?? "";
  if (printed.length <= FLOOD_CHARACTERS && !(cell.outputs?.length > 2 * KEPT_OUTPUTS)) return;
  const stream = (name, text) => ({ output_type: "stream", name, text });
  const others = cell.outputs.filter(({ output_type: type }) => type !== "stream").slice(0, KEPT_OUTPUTS);
  cell.outputs = [stream("stdout", printed.slice(0, KEPT_CHARACTERS)), stream("stderr", CUT), ...others];
}

/** After an upload over an open lab, Jupyter would keep the old one on show, and save it back. */
export function reopenUploads({ commands, serviceManager: { contents, sessions } }, tracker) {
  const save = contents.save.bind(contents);
  contents.save = async (path, options) => {
    const saved = await save(path, options);
    const isWholeUpload = options?.format === "base64" && (options.chunk ?? -1) === -1;
    const replaced = tracker.filter((panel) => panel.context.path === path && panel.hasClass("wordle-notebook"));
    if (isWholeUpload && replaced.length) {
      replaced.forEach((panel) => panel.dispose());
      await sessions.stopIfNeeded(path); // its Python holds the old verdicts and the old game
      await commands.execute("docmanager:open", { path });
    }
    return saved;
  };
}
