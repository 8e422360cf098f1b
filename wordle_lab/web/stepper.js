import { button, element } from "../../wordle_panel/web/dom.js";

/** Replays a recorded call line by line, forwards and backwards. */
export function stepper({ call, cells, steps, cut }) {
  if (!steps?.length) {
    return element("p", {}, "There are no lines to step through: the call never got into your code.");
  }
  const listing = element("ol", { class: "wordle-listing", tabindex: 0, "aria-label": "Your code" });
  const variables = element("dl", { class: "wordle-variables" });
  const caption = element("p", { "aria-live": "polite" });
  const slider = element("input", {
    type: "range",
    min: 0,
    max: steps.length - 1,
    value: 0,
    "aria-label": "Step",
    oninput: () => showStep(),
  });
  const move = (distance) => {
    slider.valueAsNumber += distance;
    showStep();
  };
  const mover = (label, distance) => button(label, () => move(distance), { "data-repeats": "" });

  function showStep() {
    const index = slider.valueAsNumber;
    const step = steps[index];
    const lines = cells[step.cell].trimEnd().split("\n");
    const line = (text, i) => element("li", { "aria-current": i + 1 === step.line && "step" }, text || " ");
    listing.replaceChildren(...lines.map(line));
    const current = listing.children[step.line - 1];
    if (current) listing.scrollTop = current.offsetTop - listing.clientHeight / 2;
    variables.replaceChildren(...variableRows(step, steps[index - 1]));
    const ending = cut && index === steps.length - 1 ? " The call goes on, but the replay ends here." : "";
    caption.textContent = `Step ${index + 1} of ${steps.length}: ${describeStep(step)}${ending}`;
  }

  showStep();
  return element(
    "div",
    { class: "wordle-stepper" },
    element("code", {}, call),
    element("div", { class: "wordle-actions" }, mover("Back", -1), slider, mover("Forward", 1)),
    caption,
    element("div", { class: "wordle-step" }, listing, variables),
  );
}

function describeStep({ event, line, outcome, function: name }) {
  if (event === "return") return `${name} returns ${outcome}.`;
  if (event === "exception") return `line ${line} raises ${outcome}.`;
  return `line ${line} is about to run.`;
}

function variableRows(step, previous) {
  return Object.entries(step.variables).flatMap(([name, value]) => {
    const isNew = previous?.function === step.function && previous.variables[name] !== value;
    return [element("dt", {}, name), element("dd", {}, isNew ? element("mark", {}, value) : value)];
  });
}
