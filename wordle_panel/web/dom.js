// Text only ever enters the page through text nodes, so a student's words stay words.

/** Make an element. Attributes named on… are listeners; false and undefined ones are left out. */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

export function button(label, onclick, attributes = {}) {
  return element("button", { type: "button", class: "wordle-button", onclick, ...attributes }, label);
}

// A double click counts once, on all our controls and on whichever its first click brought under
// the pointer. Those that are meant to be pressed quickly, such as letters, have `data-repeats`.
const CONTROLS = ".wordle-button, .wordle-key, .wordle-dialog, [class*=wordle-] summary";
let lastClickRepeats = false;

function ignoreSecondClick(event) {
  const [target] = event.composedPath(); // a widget may be in a shadow tree
  if (event.detail > 1 && !lastClickRepeats && target.closest?.(CONTROLS) && !target.closest("p, textarea")) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.type === "click") lastClickRepeats = Boolean(target.closest?.("[data-repeats]"));
}
for (const type of ["mousedown", "click"]) addEventListener(type, ignoreSecondClick, { capture: true });

/** One of our sentences, with its `backticks` turned into code. */
export function prose(text) {
  return text.split("`").map((part, i) => (i % 2 ? element("code", {}, part) : part));
}

/** Wrap a drawing function so that it runs only when its value has changed. */
export function whenChanged(draw) {
  let drawn = null;
  return (value) => {
    const text = JSON.stringify(value);
    if (text !== drawn) draw(value);
    drawn = text;
  };
}

/** Keep the keys typed inside an element away from the notebook's shortcuts, except Save. */
export function shieldKeys(node) {
  node.setAttribute("data-lm-suppress-shortcuts", "true");
  for (const type of ["keydown", "keypress", "keyup"]) {
    node.addEventListener(type, (event) => {
      const isSave = (event.ctrlKey || event.metaKey) && (event.key === "s" || event.code === "KeyS");
      node.toggleAttribute("data-lm-suppress-shortcuts", !isSave);
      if (!isSave) event.stopPropagation();
    });
  }
}
