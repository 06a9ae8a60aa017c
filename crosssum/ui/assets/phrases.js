// Lights a phrase, its English and its score together. The markup comes from phrase_view.py.
function lightPhrases(root) {
  const all = (selector) => [...root.querySelectorAll(selector)];

  function light(word) {
    const card = word.closest(".cs-card");
    const number = word.dataset.phrase.split(" ")[0];
    all(".cs-lit").forEach((lit) => lit.classList.remove("cs-lit"));
    all(".cs-detail").forEach((detail) => (detail.textContent = ""));
    card.querySelectorAll(`[data-phrase~="${number}"]`).forEach((e) => e.classList.add("cs-lit"));
    const phrase = card.querySelector(`.cs-main [data-phrase="${number}"]`);
    const detail = card.querySelector(".cs-detail");
    detail.textContent = phrase.dataset.detail;
    detail.classList.remove("cs-above");
    detail.classList.toggle("cs-above", detail.getBoundingClientRect().bottom > innerHeight);
    for (const row of phrase.dataset.rows.split(" ")) root.querySelector(`[data-row="${row}"]`)?.classList.add("cs-lit");
  }

  // A count that changes from report to report shows its other values, until the user moves on.
  function showSeries(word) {
    const number = word?.dataset.phrase?.split(" ")[0];
    const own = word?.closest(".cs-card")?.querySelector(`.cs-series[data-of="${number}"]`);
    all(".cs-series").forEach((series) => (series.hidden = series !== own));
  }
  for (const name of ["mouseover", "focusin"]) root.addEventListener(name, ({ target }) => showSeries(target));
  for (const name of ["mouseleave", "focusout"]) root.addEventListener(name, () => showSeries(null));

  // A concept lights the phrases that have it, and their English.
  function lightConcept(target) {
    const row = target.closest?.("[data-row]");
    if (!row) return;
    all(".cs-lit").forEach((lit) => lit.classList.remove("cs-lit"));
    row.classList.add("cs-lit");
    for (const phrase of all(`[data-rows~="${row.dataset.row}"]`)) {
      const own = phrase.closest(".cs-card").querySelectorAll(`[data-phrase~="${phrase.dataset.phrase}"]`);
      own.forEach((e) => e.classList.add("cs-lit"));
    }
  }

  // A sentence, its bar among the articles and its step in the trace light one another.
  function pointAt(target) {
    document.querySelectorAll(".cs-pointed").forEach((e) => e.classList.remove("cs-pointed"));
    for (const number of target?.closest("[data-sentence]")?.dataset.sentence.match(/(?<!-)\b\d+/g) ?? []) {
      document.querySelectorAll(`[data-sentence~="${number}"]`).forEach((e) => e.classList.add("cs-pointed"));
    }
  }
  for (const kind of ["mouseover", "focusin"]) root.addEventListener(kind, ({ target }) => pointAt(target));
  root.addEventListener("mouseleave", () => pointAt(null));

  // The map is one stop for Tab; the arrow keys move along it.
  function moveAlongMap(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const next = step && root.querySelector(`button[data-row="${Number(event.target.dataset.row) + step}"]`);
    if (!next) return;
    event.preventDefault();
    next.focus();
  }

  for (const kind of ["mouseover", "focusin"]) root.addEventListener(kind, ({ target }) => lightConcept(target));
  root.addEventListener("keydown", moveAlongMap);
  root.addEventListener("mouseout", ({ target, relatedTarget }) => {
    const card = target.closest(".cs-card");
    if (card && !card.contains(relatedTarget) && !card.contains(document.activeElement)) card.querySelector(".cs-detail").textContent = "";
  });

  // The button belongs to the phrase in focus, so that it holds still while the pointer travels.
  function offerToForce(phrase) {
    all(".cs-force").forEach((button) => (button.hidden = true));
    const button = phrase.closest(".cs-card").querySelector(".cs-force");
    if (!button) return;
    button.hidden = false;
    button.dataset.action = phrase.dataset.force;
    button.textContent = `${phrase.dataset.label} “${phrase.textContent.trim()}”`;
  }

  root.addEventListener("mouseover", ({ target }) => target.dataset.phrase && light(target));
  root.addEventListener("focusin", ({ target }) => {
    if (!target.dataset.phrase) return;
    light(target);
    offerToForce(target);
    // A sentence is one stop for Tab; the arrow keys move inside it.
    for (const other of target.parentElement.children) other.tabIndex = other === target ? 0 : -1;
  });
  root.addEventListener("keydown", ({ target, key }) => {
    if (!target.dataset.phrase) return;
    if (key === "Escape") showSeries(null);
    if (key === "ArrowRight") target.nextElementSibling?.focus();
    if (key === "ArrowLeft") target.previousElementSibling?.focus();
  });
}

function copySummary(root, button) {
  navigator.clipboard.writeText(root.querySelector(".cs-text").textContent).then(() => (button.textContent = button.dataset.copied));
}

function showView(root, view = root.dataset.view ?? "cuts") {
  root.dataset.view = view;
  root.querySelectorAll("[data-view]").forEach((button) => (button.ariaPressed = button.dataset.view === view));
}

// The summary is drawn first. Until the cards are of the same summary, they say so.
function markStaleCards() {
  const cards = document.querySelector(".cs-cards");
  cards?.style.setProperty("--working", JSON.stringify(cards.dataset.working));
  cards?.classList.toggle("cs-stale", cards.dataset.stamp !== document.querySelector(".cs-summary")?.dataset.stamp);
}

// New markup takes the focus away. It goes back to the same button, or else to its sentence.
function refocus(root, old) {
  const twin = old.dataset.keep && [...root.querySelectorAll("[data-keep]")].find((e) => e.dataset.keep === old.dataset.keep);
  if (twin) return twin.focus({ preventScroll: true });
  const parts = ({ dataset }) => JSON.parse(dataset.action ?? dataset.force ?? "[]");
  const place = (element) => String(parts(element).slice(1, 3));
  const near = [...root.querySelectorAll("[data-action], [data-force]")].filter((e) => place(e) === place(old));
  const phrases = near.filter((e) => e.dataset.force);
  const phrase = phrases.findLast((e) => parts(e)[3] <= parts(old)[3]); // by their offsets
  const same = phrase ?? near.find((e) => e.textContent === old.textContent) ?? phrases[0];
  (same ?? root).focus({ preventScroll: true });
  // The phrase's focus has brought its button back, which now undoes what it did.
  if (phrase && old.matches(".cs-force")) phrase.closest(".cs-card").querySelector(".cs-force").focus();
}

// Bars grow from where they were, so that a slider's effect on them can be seen.
function barWidths(root) {
  const pieces = [...root.querySelectorAll(".cs-concept")].flatMap((row) =>
    [...row.querySelectorAll("i")].map((piece, n) => [`${row.firstChild.textContent} ${n}`, piece]));
  return new Map(pieces);
}

function growBars(before, after) {
  if (!before.size || matchMedia("(prefers-reduced-motion)").matches) return;
  for (const [key, piece] of after) {
    const width = before.get(key)?.style.width ?? "0%";
    if (width !== piece.style.width) piece.animate({ width: [width, piece.style.width] }, 300);
  }
}

export default function ({ data, parentElement, setTriggerValue }) {
  let root = parentElement.querySelector(".cs-phrases");
  if (!root) {
    root = parentElement.appendChild(document.createElement("div"));
    root.className = "cs-phrases";
    root.tabIndex = -1;
    lightPhrases(root);
  }
  root.onclick = ({ target }) => {
    if (target.dataset.copied) copySummary(root, target);
    if (target.matches("button[data-view]")) showView(root, target.dataset.view);
    const button = target.closest("[data-action]");
    if (button) setTriggerValue?.("action", JSON.parse(button.dataset.action));
  };
  root.onsubmit = (event) => {
    event.preventDefault();
    setTriggerValue?.("action", [event.target.dataset.name, event.target.querySelector("input").value]);
  };
  if (root.markup !== data.markup) {
    const focused = root.contains(document.activeElement) && document.activeElement;
    const before = barWidths(root);
    root.innerHTML = root.markup = data.markup;
    showView(root);
    markStaleCards();
    growBars(before, barWidths(root));
    if (focused) refocus(root, focused);
  }
  // A question must not get in the way of anything that the user has asked for.
  const ask = () => document.querySelector("[data-test-script-state=notRunning]") && setTriggerValue("ask", true);
  clearInterval(root.timer);
  if (data.pause) root.timer = setInterval(ask, data.pause);
  return () => clearInterval(root.timer);
}
