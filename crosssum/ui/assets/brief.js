// The Brief page. Every action carries the texts as they stand, so that no click can outrun an edit.
export default function ({ data, parentElement, setTriggerValue }) {
  let root = parentElement.querySelector(".cs-brief");
  if (!root) {
    root = parentElement.appendChild(document.createElement("div"));
    root.className = "cs-phrases cs-brief";
  }
  const all = (selector) => [...root.querySelectorAll(selector)];

  function send(name, ...details) {
    clearTimeout(root.pause);
    const texts = (language) => all(`textarea[data-side="${language}"]`).map((box) => box.value);
    const languages = root.querySelector("input:checked[name=languages]")?.value;
    setTriggerValue("action", { name, details, zh: texts("zh"), en: texts("en"), languages, revision: root.revision });
  }

  // The newer clipboard interface is missing over plain HTTP, which is how a classroom is served.
  function copyEnglish(button) {
    const box = root.querySelector(".cs-outgoing");
    box.value = all('textarea[data-side="en"]').map((english) => english.value).join("\n");
    box.select();
    if (document.execCommand("copy")) button.textContent = button.dataset.copied;
    root.querySelector(".cs-incoming").focus();
  }

  root.onclick = ({ target }) => {
    if (target.dataset.copied) copyEnglish(target);
    else if (target.dataset.action === '["preview"]') send("preview", root.querySelector(".cs-incoming").value);
    else if (target.dataset.action === '["use"]') send("use", ...all(".cs-take:checked").map((box) => Number(box.value)));
    else if (target.dataset.action) send(...JSON.parse(target.dataset.action));
  };
  root.oninput = ({ target, inputType, isComposing }) => {
    if (target.matches(".cs-incoming") && inputType === "insertFromPaste") send("preview", target.value);
    if (target.dataset.side === "zh") target.closest("li").querySelector(".cs-badge")?.remove();
    clearTimeout(root.pause);
    // A refresh does not take the focus from a box, so a pause in the typing counts as an edit too.
    if (target.dataset.side && !isComposing) root.pause = setTimeout(send, 1000, "edit");
  };
  root.addEventListener("compositionend", (root.composed ??= ({ target }) => root.oninput({ target })));
  root.onchange = ({ target }) => (target.dataset.side || target.name === "languages") && send("edit");

  // An edit keeps the boxes as they are, or it would swallow the click that ended it.
  if (root.revision !== data.revision) {
    const kept = root.contains(document.activeElement) && document.activeElement.dataset.keep;
    root.revision = data.revision;
    root.innerHTML = data.markup;
    (root.querySelector("[autofocus]") ?? all("[data-keep]").find((e) => e.dataset.keep === kept))?.focus();
  }
  root.querySelector(".cs-length").innerHTML = data.length;
  root.querySelector('[data-keep="undo"]').disabled = !data.can_undo;
  if (data.file && root.sent !== data.file.number) {
    root.sent = data.file.number;
    Object.assign(document.createElement("a"), { href: data.file.address, download: data.file.name }).click();
  }
}
