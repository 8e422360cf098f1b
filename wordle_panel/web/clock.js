// The player's own calendar. Days are never counted in hours, so daylight saving can't matter.

const twoDigits = (number) => String(number).padStart(2, "0");

/** Today, as in 2026-03-29. */
export function localDate() {
  const now = new Date();
  return [now.getFullYear(), now.getMonth() + 1, now.getDate()].map(twoDigits).join("-");
}

/** The time until the next local midnight, as in 07:05:09. */
export function timeToMidnight() {
  const now = new Date();
  const midnight = new Date(now.getFullYear(), now.getMonth(), now.getDate() + 1);
  const seconds = Math.ceil((midnight - now) / 1000);
  return [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor).map(twoDigits).join(":");
}
