// A table whose scores can be clicked. The markup comes from compare/results.py.
export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".cs-scores") ?? parentElement.appendChild(document.createElement("div"));
  root.className = "cs-scores";
  root.innerHTML = data.markup;
  root.onclick = ({ target }) => target.dataset.cell && setTriggerValue("cell", JSON.parse(target.dataset.cell));
}
