// Saves what was changed on the page, and says whether the output files have caught up.

const POLL_MS = 400;
const form = document.querySelector("#decisions");
const alarm = document.querySelector("[role=alert]");
const { saveUrl, statusUrl } = document.querySelector("nav").dataset;
const GONE = "`wordle-lab review` has stopped. Start it again, and open the address that it prints.";
let isLeaving = false;
let status = null;

function typedIn(field) {
  return field.type === "checkbox" && !field.checked ? "" : field.value;
}

/** Only these are sent, so that another tab's decisions are never overwritten. */
function changedFields() {
  return [...document.querySelectorAll("[data-keys]")].filter((field) => typedIn(field) !== field.shown);
}

async function save(event) {
  event.preventDefault();
  const changes = changedFields().map((field) => ({
    keys: JSON.parse(field.dataset.keys),
    old: JSON.parse(field.dataset.old),
    typed: typedIn(field),
    seen: field.dataset.seen,
  }));
  const reply = await fetch(saveUrl, { method: "POST", body: JSON.stringify(changes) }).catch(() => null);
  if (!reply?.ok) {
    alarm.textContent = `Not saved. ${reply ? await reply.text() : GONE}`;
    describeFiles();
    return;
  }
  isLeaving = true;
  sessionStorage.open = JSON.stringify([...document.querySelectorAll("details[open]")].map((each) => each.id));
  if (form.dataset.next) location.assign(form.dataset.next);
  else if (changes.some((change) => change.keys[0] === "files") && form.dataset.home) await reloadOrGoHome();
  else location.reload();
}

/** A student whose only file was set aside has no page any more. */
async function reloadOrGoHome() {
  if ((await fetch(location.href)).ok) location.reload();
  else location.assign(form.dataset.home);
}

function reopenGroups() {
  const open = JSON.parse(sessionStorage.open ?? "null");
  sessionStorage.removeItem("open");
  if (open) document.querySelectorAll("details").forEach((each) => (each.open = open.includes(each.id)));
}

function describeFiles() {
  let text = status?.writing ? "Saved. Updating the files…" : "Saved. The files are up to date.";
  if (!status) text = "";
  else if (status.trouble) text = "The files are out of date.";
  if (changedFields().length || alarm.textContent) text = "You have changes to save.";
  document.querySelector("#files").textContent = text;
}

function onInput() {
  alarm.textContent = "";
  describeFiles();
}

async function showStatus() {
  status = await fetch(statusUrl).then((reply) => reply.json()).catch(() => ({ trouble: GONE }));
  describeFiles();
  document.querySelector("#trouble").hidden = !status.trouble;
  document.querySelector("#trouble span").textContent = status.trouble;
  if (status.writing) setTimeout(showStatus, POLL_MS);
}

function reuse({ comment, mark }) {
  form.elements.comment.value = comment;
  form.elements.mark.value = mark;
  form.elements.mark.focus();
  onInput();
}

function onKey(event) {
  const shortcut = event.altKey && document.querySelector(`[data-key="${event.code}"]`);
  if (shortcut) {
    event.preventDefault();
    shortcut.click();
  } else if (event.key === "Enter" && event.target.matches("textarea") && !event.shiftKey) {
    event.preventDefault();
    form.requestSubmit();
  }
}

for (const field of document.querySelectorAll("[data-keys]")) field.shown = typedIn(field);
for (const button of document.querySelectorAll("[data-comment]")) button.onclick = () => reuse(button.dataset);
for (const select of document.querySelectorAll("#filter select")) select.onchange = () => select.form.submit();
document.querySelector("#trouble button").onclick = () => fetch(statusUrl, { method: "POST" }).finally(showStatus);
form?.elements.mark?.focus(); // `autofocus` comes too late for a quick typist
form?.elements.mark?.select();
form?.addEventListener("submit", save);
addEventListener("input", onInput);
addEventListener("focus", showStatus); // the decisions may have been edited meanwhile
addEventListener("keydown", onKey);
addEventListener("beforeunload", (event) => !isLeaving && changedFields().length && event.preventDefault());
reopenGroups();
showStatus();
