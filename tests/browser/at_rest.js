// Runs before the page's own scripts, and defines `atRest()`: has the browser nothing left to do?
(() => {
  const LONGEST_DEBOUNCE = 300; // milliseconds; a longer timer hides a toast or pings the server
  const timers = new Set();
  const { setTimeout, clearTimeout } = window;
  window.setTimeout = (action, delay = 0, ...values) => {
    const id = setTimeout(() => (timers.delete(id), action(...values)), delay);
    if (delay <= LONGEST_DEBOUNCE) timers.add(id);
    return id;
  };
  window.clearTimeout = (id) => (timers.delete(id), clearTimeout(id));

  window.atRest = async () => {
    await new Promise(requestAnimationFrame);
    // Chromium may never call back, and Playwright would wait for ever. The caller asks again.
    const { didTimeout } = await new Promise((resolve) => requestIdleCallback(resolve, { timeout: 5000 }));
    if (didTimeout) return false;
    await window.crosssumAutosave?.queue; // a reload would abandon a write to the browser's storage
    return timers.size === 0 && !!document.querySelector("[data-test-script-state=notRunning]");
  };
})();
