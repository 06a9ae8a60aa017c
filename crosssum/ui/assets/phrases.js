// Lights a phrase, its English and its score together. The markup comes from phrase_markup.py.
function lightPhrases(root) {
  const show = (event) => {
    const card = event.target.closest(".cs-card");
    const word = event.target.closest("[data-phrase]");
    if (!card || !word) return;
    const number = word.dataset.phrase.split(" ")[0];
    root.querySelectorAll(".cs-lit").forEach((lit) => lit.classList.remove("cs-lit"));
    root.querySelectorAll(".cs-detail").forEach((detail) => (detail.textContent = ""));
    card.querySelectorAll(`[data-phrase~="${number}"]`).forEach((e) => e.classList.add("cs-lit"));
    const phrase = card.querySelector(`.cs-main [data-phrase="${number}"]`);
    card.querySelector(".cs-detail").textContent = phrase.dataset.detail;
  };
  root.addEventListener("mouseover", show);
  root.addEventListener("focusin", show);
}

export default function ({ data, parentElement }) {
  let root = parentElement.querySelector(".cs-phrases");
  if (!root) {
    root = parentElement.appendChild(document.createElement("div"));
    root.className = "cs-phrases";
    lightPhrases(root);
  }
  if (root.markup !== data.markup) root.innerHTML = root.markup = data.markup;
}
