const FORMAT = 1; // of a report, and of what the browser stores
const BATCH = 10;
const MOST_UNSENT = 300;
const LONGEST = { code: 10_000, verdict: 4000 }; // the server's limits
const LASTS_MS = 12 * 3600_000;
const PATIENCE_MS = 10_000;
const SOON_MS = 2000; // while in the queue, or out of touch
const LATER_MS = 20_000;
const UNREACHABLE = "The class can't be reached.";

/**
 * A student's place in a live class, and the events that have yet to reach it. It is kept in the
 * browser, never in the notebook, and nothing ever waits for it.
 */
export class Membership {
  /** `baseUrl` tells apart the users of a hub, who share an origin. */
  constructor(lab, baseUrl, onChange) {
    Object.assign(this, { lab, onChange, storageKey: `wordle-lab:class:${baseUrl}:${lab}` });
    this.place = null; // in the queue for help
    this.trouble = "";
  }

  /** Read afresh each time, as another tab may have changed it. */
  get saved() {
    try {
      const saved = this.unstored ?? JSON.parse(localStorage.getItem(this.storageKey));
      return saved?.format === FORMAT ? saved : {};
    } catch {
      return {};
    }
  }

  change(fields) {
    this.unstored = { ...this.saved, ...fields, format: FORMAT };
    try {
      localStorage.setItem(this.storageKey, JSON.stringify(this.unstored));
      this.unstored = null;
    } catch {} // the storage is full or forbidden, so this lasts until a reload
  }

  /** It ends by itself, so that next week's homework isn't shared by accident. */
  get isJoined() {
    return Date.now() < this.saved.until;
  }

  get isAsking() {
    const last = this.saved.unsent?.findLast(({ kind }) => kind === "ask" || kind === "withdraw");
    return last ? last.kind === "ask" : Boolean(this.place);
  }

  /** Rejects, with a message for the student, unless the class takes them in. */
  async join(link, name) {
    const { saved } = this;
    const isSame = saved.key && saved.link === link && saved.name.toLowerCase() === name.toLowerCase();
    // The key is kept first, so that trying again after a lost answer doesn't make a second student.
    this.change({ link, name, key: isSame ? saved.key : randomId(), until: 0, unsent: [], shared: {} });
    await this.post([stamped({ kind: "join", name })]);
    this.change({ until: Date.now() + LASTS_MS });
    this.trouble = "";
    this.send();
  }

  /** What hasn't been sent by now never is. */
  leave() {
    this.change({ until: 0, unsent: [stamped({ kind: "leave" })] });
    this.place = null;
    this.send();
  }

  add(event) {
    if (!this.isJoined) return;
    for (const [field, length] of Object.entries(LONGEST)) event[field] &&= event[field].slice(0, length);
    const unsent = [...this.saved.unsent, stamped(event)];
    if (unsent.length > MOST_UNSENT) unsent.splice(Math.max(unsent.findIndex(isOutdated), 0), 1);
    this.change({ unsent });
    this.send();
  }

  /** Add an event about a problem, unless the last one of its kind said the same. */
  addIfNew(event, { evenIfSame = false } = {}) {
    const [topic, content] = [`${event.kind} ${event.problem}`, JSON.stringify(event)];
    if (!this.isJoined || (this.saved.shared[topic] === content && !evenIfSame)) return;
    this.change({ shared: { ...this.saved.shared, [topic]: content } });
    this.add(event);
  }

  /** Send what is waiting. With nothing waiting, this says "still here" and learns the place. */
  async send() {
    clearTimeout(this.timer);
    this.onChange();
    if (this.isSending || this.isClosed || !(this.isJoined || this.waiting().length)) return;
    this.isSending = true;
    try {
      const events = this.waiting().slice(0, BATCH);
      await this.post(events);
      this.change({ unsent: this.waiting().filter(({ id }) => !events.some((each) => each.id === id)) });
      this.trouble = "";
    } catch (error) {
      this.trouble = error.message;
    }
    this.isSending = false;
    const pause = this.trouble ? SOON_MS * (1 + Math.random()) : this.place ? SOON_MS : LATER_MS;
    this.timer = setTimeout(() => this.send(), this.waiting().length && !this.trouble ? 0 : pause);
    this.onChange();
  }

  waiting() {
    return (this.saved.unsent ?? []).filter(({ at }) => Date.now() - at < LASTS_MS);
  }

  async post(events) {
    const { link, key } = this.saved;
    const aged = events.map(({ at, ...event }) => ({ ...event, age: (Date.now() - at) / 1000 }));
    const body = JSON.stringify({ format: FORMAT, lab: this.lab, key, events: aged });
    const reply = await fetch(link, { method: "POST", body, signal: AbortSignal.timeout(PATIENCE_MS) })
      .then((response) => response.json())
      .catch(() => null);
    if (reply?.place === undefined) throw new Error(reply?.error ?? UNREACHABLE);
    this.place = reply.place;
  }

  close() {
    this.isClosed = true;
  }
}

function isOutdated({ kind, problem }, index, events) {
  return events.slice(index + 1).some((later) => later.kind === kind && later.problem === problem);
}

function stamped(event) {
  return { ...event, id: randomId(), at: Date.now() };
}

/** Plain HTTP has no `crypto.randomUUID`. */
function randomId() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
