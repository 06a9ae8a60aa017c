// The Brief page. Every action carries the texts as they stand, and the brief that they were drawn from.
export default function ({ data, parentElement, setTriggerValue }) {
  let root = parentElement.querySelector(".cs-brief");
  if (!root) {
    root = parentElement.appendChild(document.createElement("div"));
    root.className = "cs-phrases cs-brief";
  }
  const all = (selector, within = root) => [...within.querySelectorAll(selector)];
  const values = (selector, within) => all(selector, within).map((box) => box.value);

  const message = (name, ...details) => ({
    name,
    details,
    zh: values('textarea[data-side="zh"]'),
    en: values('textarea[data-side="en"]'),
    title: values("[name=title]")[0],
    sources: all(".cs-cited").map((row) => [row.dataset.article, ...values("input", row)]),
    languages: values("input:checked[name=languages]")[0],
    cluster: root.drawn.cluster,
    brief: root.drawn.brief,
    stamp: root.stamp ?? 0,
  });

  function send(...action) {
    clearTimeout(root.pause);
    if (root.isConnected) setTriggerValue("action", message(...action));
  }

  root.onclick = ({ target }) => {
    if (target.dataset.action === '["add"]') send("add", ...JSON.parse(values("select")[0]));
    else if (target.dataset.action) send(...JSON.parse(target.dataset.action));
  };
  // Not on leaving a box: that message would overtake the click on a link that caused it.
  function sendSoon() {
    clearTimeout(root.pause);
    if (!root.isComposing) root.pause = setTimeout(send, 600, "edit");
  }
  root.oninput = ({ target, isComposing }) => {
    if (target.matches("select")) return;
    target.isTyped = true;
    Object.assign(root, { isComposing, stamp: Math.max(Date.now(), (root.stamp ?? 0) + 1) });
    sendSoon();
    window.crosssumAutosave.hold(message("left"), root); // in case the visitor leaves first
  };
  root.addEventListener("compositionend", (root.composed ??= ({ target }) => root.oninput({ target })));

  if (data.file && root.sent !== data.file.id) {
    root.sent = data.file.id;
    Object.assign(document.createElement("a"), { href: data.file.address, download: data.file.name }).click();
  }
  // Nothing is drawn over typing that the server has not heard. A message can be lost, so it goes again.
  if (root.stamp && root.stamp !== data.heard) return void sendSoon();
  root.stamp = 0;

  // An edit keeps the boxes as they are, or it would swallow the click that ended it.
  if (root.drawn?.revision !== data.revision) {
    const old = root.drawn?.cluster === data.cluster && root.contains(document.activeElement) ? document.activeElement : {};
    const { value, selectionStart, selectionEnd, isTyped } = old;
    root.drawn = data;
    root.innerHTML = data.markup;
    const added = old.dataset?.keep === "add" && all("textarea:first-child").findLast((box) => !box.value);
    const box = added || all("[data-keep]").find((e) => e.dataset.keep === old.dataset?.keep);
    box?.focus();
    if (box && isTyped) Object.assign(box, { value, isTyped }); // the server trims a last space
    if (box?.value === value) box?.setSelectionRange?.(selectionStart, selectionEnd);
  }
  all(".cs-line").forEach((line, number) => {
    line.querySelector(".cs-badge").hidden = !data.drafts[number];
    line.querySelector(".cs-origin").textContent = data.labels[number];
  });
  for (const row of all(".cs-cited")) {
    row.style.order = data.cited.indexOf(row.dataset.article) + 1;
    row.hidden = row.style.order === "0";
    row.firstChild.textContent = `[${row.style.order}]`;
  }
  root.querySelector(".cs-length").textContent = data.length;
  root.querySelector('[data-keep="undo"]').disabled = !data.can_undo;
}
