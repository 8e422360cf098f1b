const TIME_TO_STOP_MS = 1000;
const BUSY = "Python is busy. If a cell never ends, or is waiting for input, stop it.";
const TRYING = "The lab is still trying your code. Does one of its loops never end?";
const STILL_BUSY = "Python didn't stop. Restart it: your code stays as it is.";

/** Why Python doesn't answer, as a notice for the Banner. `wait` lasts until it does. */
export async function explainWait(link, wait) {
  const { host, sessionContext } = link;
  const absence = await host.explainAbsence(link, wait);
  if (absence) return absence;
  if (Date.now() - wait.stoppedAt > TIME_TO_STOP_MS) {
    return [STILL_BUSY, "Restart Python", () => sessionContext.restartKernel()];
  }
  const stop = () => {
    wait.stoppedAt ??= Date.now();
    host.stop(link);
  };
  return [link.hasAnswered && !link.running.size ? TRYING : BUSY, "Stop Python", stop];
}
