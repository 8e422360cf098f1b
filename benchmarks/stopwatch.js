// Starts at the next Enter or click, and stops when `node` changes so as to fit `settled`:
// a selector, or "digits" for a cell's prompt.
(node, settled) => {
  let start = null;
  const begin = (event) => {
    if (event.type === "click" || event.key === "Enter") start ??= performance.now();
  };
  const isSettled = () => (settled === "digits" ? /\d/.test(node.textContent) : node.matches(settled));
  const listening = new AbortController();
  for (const type of ["keydown", "click"]) {
    window.addEventListener(type, begin, { capture: true, signal: listening.signal });
  }
  window.stopwatch = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (start === null || !isSettled()) return;
      observer.disconnect();
      listening.abort();
      resolve(performance.now() - start);
    });
    observer.observe(node, { attributeFilter: ["data-state", "data-status"], childList: true, subtree: true, characterData: true });
  });
}
