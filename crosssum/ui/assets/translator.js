// The browser's own translator (the Translator API). The page names a batch, and gets its Chinese back.
const PAIR = { sourceLanguage: "en", targetLanguage: "zh" };
const MOST_FAILURES = 5; // in a row: past this, the fault is not in the sentences
// It outlasts a change of page, which makes the element anew.
const work = (window.crosssumTranslator ??= { chinese: new Map(), cluster: null, status: "" });

function show(status = work.status) {
  const { data, root } = work;
  work.status = status;
  root.querySelector("span").textContent = status;
  root.querySelector("button").textContent = data.words[work.cluster === data.cluster ? "stop" : "start"];
}

async function begin() {
  const { words, cluster } = work.data;
  const wasRunning = work.cluster === cluster;
  stop("");
  if (wasRunning) return;
  const { signal } = (work.control = new AbortController());
  work.cluster = cluster;
  const monitor = (download) =>
    download.addEventListener("downloadprogress", ({ loaded }) => show(`${words.downloading} ${Math.round(100 * loaded)}%`));
  try {
    show("");
    work.translator = await Translator.create({ ...PAIR, monitor, signal }); // at once, while the click still counts
    await goOn();
  } catch (error) {
    if (!signal.aborted) fail(error);
  }
}

// The signal ends a download, or else the translator with whatever it is translating.
function stop(status) {
  work.control?.abort();
  work.cluster = work.translator = null;
  show(status);
}

function fail(error) {
  stop(error.name === "NotAllowedError" ? work.data.words.refused : `${work.data.words.failed} (${error.name})`);
}

async function goOn() {
  const { cluster, english, busy } = work.data;
  if (busy || work.isBusy || !work.translator || work.cluster !== cluster || !english.length) return;
  work.isBusy = true;
  const { translator, control } = work;
  const found = {};
  let failed = [];
  try {
    for (const [number, text] of english.entries()) {
      show(`${number} / ${english.length}`);
      try {
        if (!work.chinese.has(text)) work.chinese.set(text, await translator.translate(text));
        found[text] = work.chinese.get(text);
        failed = [];
      } catch (error) {
        if (control.signal.aborted) return;
        found[text] = ""; // it is too long, was filtered, or failed for no given reason
        if (failed.push(text) < MOST_FAILURES) continue;
        for (const text of failed) delete found[text]; // so that they are tried again
        return fail(error);
      }
    }
    show("");
  } finally {
    work.isBusy = false;
    if (Object.keys(found).length) work.send("chinese", [cluster, found]);
  }
}

export default function ({ data, parentElement, setTriggerValue }) {
  if (!("Translator" in self)) return;
  let root = parentElement.querySelector(".cs-translator");
  if (!root) {
    root = parentElement.appendChild(document.createElement("div"));
    root.className = "cs-translator";
    root.innerHTML = '<span role="status"></span><button hidden></button>';
    root.querySelector("button").onclick = begin;
  }
  Object.assign(work, { data, root, send: setTriggerValue });
  const button = root.querySelector("button");
  button.title = data.words.about;
  Translator.availability(PAIR).then((state) => (button.hidden = state === "unavailable" || !data.english.length), () => {});
  if (!data.english.length) work.cluster = null;
  show();
  goOn().catch(fail);
  // An answer is lost if a click cuts its run short, and then the same batch is still here.
  const timer = setInterval(() => document.querySelector("[data-test-script-state=notRunning]") && goOn().catch(fail), 3000);
  clearInterval(work.timer);
  work.timer = timer;
  return () => clearInterval(timer);
}
