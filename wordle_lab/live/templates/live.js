// Keeps each [data-part] up to date. The server draws them, and escapes all that students wrote.
const PERIOD_MS = 500;
const LEAST_PAUSE_MS = 150; // a slow server needs time for the students too
const PATIENCE_MS = 5000;

const drawn = new Map();
let latest = 0;
let timer;
let isPressing = false;

async function refresh() {
  clearTimeout(timer);
  const [turn, asked] = [++latest, Date.now()];
  const html = await fetch(`${location.search}&parts=1`, { signal: AbortSignal.timeout(PATIENCE_MS) })
    .then((response) => (response.ok ? response.text() : null))
    .catch(() => null);
  if (turn !== latest) return;
  timer = setTimeout(refresh, Math.max(PERIOD_MS - (Date.now() - asked), LEAST_PAUSE_MS));
  document.getElementById("offline").hidden = html !== null;
  if (html === null || isPressing) return; // a button that is replaced mid-click loses the click
  const fresh = Object.assign(document.createElement("template"), { innerHTML: html });
  fresh.content.querySelectorAll("[data-part]").forEach(draw);
}

function draw(part) {
  if (drawn.get(part.id) === part.outerHTML) return;
  drawn.set(part.id, part.outerHTML);
  const old = document.getElementById(part.id);
  const focused = old.contains(document.activeElement) && purpose(document.activeElement);
  const { scrollTop } = old;
  old.replaceWith(part);
  part.scrollTop = scrollTop;
  [...part.querySelectorAll("button")].find((each) => purpose(each) === focused)?.focus({ preventScroll: true });
}

function purpose({ dataset }) {
  return dataset.choose ?? dataset.post;
}

/** What is on show lives in the address, so that a reload keeps it. */
function choose(choices) {
  const url = new URL(location);
  new URLSearchParams(choices).forEach((value, key) => url.searchParams.set(key, value));
  history.replaceState(null, "", url);
  refresh();
}

addEventListener("click", (event) => {
  // By the second click of a double click, another student's button may be under the pointer.
  if (event.detail > 1) return event.preventDefault();
  const { choose: choices, post } = event.target.closest("button")?.dataset ?? {};
  if (choices) choose(choices);
  if (post) fetch(post, { method: "POST" }).then(refresh, refresh);
});
addEventListener("input", ({ target }) => choose({ [target.name]: target.value }));
addEventListener("pointerdown", ({ button }) => (isPressing = button === 0));
for (const type of ["pointerup", "pointercancel", "blur"]) addEventListener(type, () => (isPressing = false));
refresh();
