// Stores the records of workspace/autosave.py in IndexedDB, which only this browser can read.
const STORE = "records";
const TYPING = "crosssum-typing"; // in localStorage, which is written at once, even as a tab closes
const LARGE = 2000; // characters. Smaller changes are sent again and again, which is cheaper than an answer.

const settled = (request, success = "onsuccess", failure = "onerror") =>
  new Promise((resolve, reject) => {
    request[success] = () => resolve(request.result);
    request[failure] = () => reject(request.error);
  });

function openDatabase() {
  const request = indexedDB.open("crosssum");
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  return settled(request);
}

// All of `work` happens, or none of it. It returns requests, and this returns their results.
async function transact(work) {
  const database = await openDatabase();
  try {
    const transaction = database.transaction(STORE, "readwrite");
    const requests = work(transaction.objectStore(STORE)) ?? [];
    await settled(transaction, "oncomplete", "onabort");
    return requests.map((request) => request.result);
  } finally {
    database.close();
  }
}

function write(store, changes) {
  for (const [path] of changes.filter(([, , value]) => value === null)) {
    store.delete(path);
    store.delete(IDBKeyRange.bound(`${path}/`, `${path}/\uffff`));
  }
  for (const [path, , value, ifAbsent] of changes.filter(([, , value]) => value !== null)) {
    if (ifAbsent) store.add(value, path).onerror = (event) => event.target.error.name === "ConstraintError" && event.preventDefault();
    else store.put(value, path);
  }
}

function start() {
  const tabs = new BroadcastChannel("crosssum");
  tabs.onmessage = () => location.replace(location.pathname);
  const tab = { tabs, queue: Promise.resolve() };
  // The Brief's typing is held until the server has heard it, and its records are written.
  tab.hold = (typing, editor) => {
    Object.assign(tab, { typing, editor });
    if (tab.state === "saved") localStorage.setItem(TYPING, JSON.stringify(typing));
  };
  return tab;
}

async function sync(tab, data) {
  if (data.forget) {
    await transact((store) => (localStorage.removeItem(TYPING), void store.clear())).catch(() => {});
    tab.tabs.postMessage("forget");
    return location.replace(location.pathname);
  }
  const isHeard = () => tab.typing?.stamp === data.edit;
  if (tab.token !== data.token) Object.assign(tab, { token: data.token, serial: 0, records: null, state: "saved" });
  try {
    if (data.asking && !tab.records) {
      const [paths, values] = await transact((store) => [store.getAllKeys(), store.getAll()]);
      tab.records = Object.fromEntries(paths.map((path, n) => [path, values[n]]));
      tab.typing ??= JSON.parse(localStorage.getItem(TYPING));
    }
    const fresh = data.changes.filter(([, serial]) => serial > tab.serial);
    if (fresh.length) {
      const found = await transact((store) => (write(store, fresh), data.needed.map((path) => store.count(path))));
      tab.serial = fresh.reduce((most, [, serial]) => Math.max(most, serial), 0);
      tab.state = "saved";
      if (found.includes(0)) return ["lost"];
    }
    if (isHeard()) localStorage.removeItem(TYPING);
  } catch (error) {
    tab.state = error?.name === "QuotaExceededError" ? "full" : "off";
  }
  if (data.asking && (data.waiting || Object.keys(tab.records ?? {}).length)) return ["records", tab.records ?? {}];
  if (isHeard()) tab.typing = null;
  if (tab.typing && !data.waiting && !(data.page === "brief" && tab.editor?.isConnected)) return ["brief", tab.typing];
  if (tab.state !== data.state && data.state !== "off") return ["state", tab.state];
  if (tab.state === "saved" && JSON.stringify(data.changes).length > LARGE) return ["delivered", tab.serial];
}

export default function ({ data, setTriggerValue }) {
  const tab = (window.crosssumAutosave ??= start());
  tab.queue = tab.queue.then(async () => {
    const answer = await sync(tab, data);
    clearInterval(tab.timer);
    if (!answer) return;
    // An answer is lost if a click cuts its run short. The next data shows that it has arrived.
    const say = () => setTriggerValue("said", [data.token, answer[0], answer[1] ?? null]);
    say();
    tab.timer = setInterval(() => document.querySelector("[data-test-script-state=notRunning][data-test-connection-state=CONNECTED]") && say(), 3000);
  });
}
