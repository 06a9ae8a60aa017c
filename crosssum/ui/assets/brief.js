// The Brief page. Every action carries the texts as they stand, so that no click can outrun an edit.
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
    revision: root.revision,
  });

  function send(...action) {
    clearTimeout(root.pause);
    if (root.isConnected) setTriggerValue("action", message(...action));
  }

  root.onclick = ({ target }) => {
    if (target.dataset.action === '["add"]') send("add", ...JSON.parse(values("select")[0]));
    else if (target.dataset.action) send(...JSON.parse(target.dataset.action));
  };
  root.oninput = ({ target, isComposing }) => {
    if (target.matches("select")) return;
    window.crosssumEdit = { ...message("edit"), stamp: Date.now() }; // if the visitor leaves, autosave.js delivers it
    clearTimeout(root.pause);
    // Not on leaving a box: that message would overtake the click on a link that caused it.
    if (!isComposing) root.pause = setTimeout(send, 600, "edit");
  };
  root.addEventListener("compositionend", (root.composed ??= ({ target }) => root.oninput({ target })));

  // An edit keeps the boxes as they are, or it would swallow the click that ended it.
  if (root.revision !== data.revision) {
    const kept = root.contains(document.activeElement) && document.activeElement.dataset.keep;
    root.revision = data.revision;
    root.innerHTML = data.markup;
    const added = kept === "add" && all("textarea:first-child").findLast((box) => !box.value);
    (added || all("[data-keep]").find((e) => e.dataset.keep === kept))?.focus();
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
  if (data.file && root.sent !== data.file.id) {
    root.sent = data.file.id;
    Object.assign(document.createElement("a"), { href: data.file.address, download: data.file.name }).click();
  }
}
