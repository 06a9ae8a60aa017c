// The table of articles. Every message carries the whole table, so that no click can outrun an edit.
export default function ({ data, parentElement, setTriggerValue }) {
  let root = parentElement.querySelector(".cs-articles");
  if (!root) {
    root = parentElement.appendChild(document.createElement("div"));
    root.className = "cs-phrases cs-articles";
    // A change of page would overtake the edit that it ends, so the link waits for the answer.
    const hold = (event) => {
      if (!root.isConnected) return document.removeEventListener("click", hold, true);
      if (!root.stamp || root.link || !(root.link = event.target.closest(".st-key-links a"))) return;
      event.preventDefault();
      event.stopPropagation();
    };
    document.addEventListener("click", hold, true);
  }
  const rows = () => [...root.querySelectorAll("li")];
  const boxes = (row) => [...row.querySelectorAll("input")];

  function send() {
    const table = rows().map((row) => {
      const [date, outlet, leftOut] = boxes(row);
      return [row.dataset.article, date.value, outlet.value, leftOut.checked];
    });
    root.stamp = Math.random();
    setTriggerValue("action", { table, open: root.open, cluster: data.cluster, stamp: root.stamp });
  }

  root.oninput = ({ target }) => (target.isTyped = true);
  root.onchange = ({ target }) => {
    target.isTyped = false;
    send();
  };
  root.onclick = ({ target }) => {
    const button = target.closest("button");
    const row = button?.closest("li");
    if (!button) return;
    // The neighbour moves, so that the button keeps the focus.
    if (button.name === "up" && row.previousSibling) row.after(row.previousSibling);
    if (button.name === "down" && row.nextSibling) row.before(row.nextSibling);
    if (button.name === "open") root.open = row.dataset.article;
    row.scrollIntoView({ block: "nearest" });
    send();
  };

  const view = JSON.stringify([data.cluster, data.language, data.rows.map(([name]) => name).sort()]);
  if (root.view !== view) Object.assign(root, { view, innerHTML: data.markup, stamp: null });
  if (root.stamp && root.stamp !== data.heard) return; // this answers an older message
  root.link?.click();
  Object.assign(root, { open: data.open, stamp: null, link: null });
  data.rows.forEach(([name, ...values], place) => {
    const now = rows();
    const row = now.find((other) => other.dataset.article === name);
    if (row !== now[place]) now[place].before(row);
    row.ariaCurrent = name === data.open;
    boxes(row).forEach((box, number) => {
      if (!box.isTyped) box[box.type === "checkbox" ? "checked" : "value"] = values[number];
    });
  });
}
