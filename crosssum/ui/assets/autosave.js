// Stores the records of workspace/autosave.py in IndexedDB, which only this browser can read.
const STORE = "records";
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
  return { tabs, queue: Promise.resolve() };
}

async function sync(tab, data) {
  if (data.forget) {
    await transact((store) => void store.clear()).catch(() => {});
    tab.tabs.postMessage("forget");
    return location.replace(location.pathname);
  }
  if (window.crosssumEdit?.stamp === data.edit) window.crosssumEdit = null; // it has arrived
  if (tab.token !== data.token) Object.assign(tab, { token: data.token, serial: 0, records: null, state: "saved" });
  try {
    if (data.asking && !tab.records) {
      const [paths, values] = await transact((store) => [store.getAllKeys(), store.getAll()]);
      tab.records = Object.fromEntries(paths.map((path, n) => [path, values[n]]));
    }
    const fresh = data.changes.filter(([, serial]) => serial > tab.serial);
    if (fresh.length) {
      const found = await transact((store) => (write(store, fresh), data.needed.map((path) => store.count(path))));
      tab.serial = fresh.reduce((most, [, serial]) => Math.max(most, serial), 0);
      tab.state = "saved";
      if (found.includes(0)) return ["lost"];
    }
  } catch (error) {
    tab.state = error?.name === "QuotaExceededError" ? "full" : "off";
  }
  if (data.asking && (data.waiting || Object.keys(tab.records ?? {}).length)) return ["records", tab.records ?? {}];
  if (window.crosssumEdit && data.page !== "brief") return ["brief", window.crosssumEdit];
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
