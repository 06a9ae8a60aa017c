// What every page needs, added once. It has no markup in it, which Streamlit would strip.
window.crosssumPage ??= (() => {
  const dataUrl = (blob) =>
    new Promise((resolve) => {
      const reader = new FileReader();
      reader.onload = () => resolve(reader.result);
      reader.readAsDataURL(blob);
    });

  // Plotly has laid the text out in the page's font, which a file by itself would not have.
  async function fontRule(chart) {
    const family = getComputedStyle(chart.querySelector("text")).fontFamily;
    const rules = [...document.styleSheets].filter((s) => s.href?.startsWith(location.origin)).flatMap((s) => [...s.cssRules]);
    const face = rules.find((r) => r instanceof CSSFontFaceRule && family.includes(r.style.fontFamily) && r.style.fontStyle !== "italic");
    if (!face) return "";
    const [source, path] = face.cssText.match(/url\("(.+?)"\)/);
    const font = await fetch(new URL(path, face.parentStyleSheet.href));
    return face.cssText.replace(source, `url("${await dataUrl(await font.blob())}")`);
  }

  async function asSvg(chart) {
    const size = { width: chart.offsetWidth, height: chart.offsetHeight };
    const text = await Plotly.toImage(chart, { format: "svg", imageDataOnly: true, ...size });
    const svg = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
    svg.appendChild(document.createElementNS(svg.namespaceURI, "style")).textContent = await fontRule(chart);
    return new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
  }

  async function asPng(chart) {
    const image = Object.assign(new Image(), { src: await dataUrl(await asSvg(chart)) });
    await image.decode();
    const canvas = new OffscreenCanvas(3 * image.width, 3 * image.height);
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    return canvas.convertToBlob();
  }

  async function save({ chart, format }) {
    const drawn = document.querySelector(`.st-key-${chart} .js-plotly-plot`);
    const href = URL.createObjectURL(await (format === "svg" ? asSvg : asPng)(drawn));
    Object.assign(document.createElement("a"), { href, download: `${chart}.${format}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }

  function clicked(event) {
    // The second half of a double click would land on whatever has taken the button's place.
    if (event.detail > 1 && event.target.closest("[class*=st-key-once-]")) event.stopPropagation();
    const { copy, copied } = event.target.dataset ?? {};
    if (copy) navigator.clipboard.writeText(document.querySelector(`.st-key-${copy} code`).textContent).then(() => (event.target.textContent = copied));
    if (event.target.dataset?.chart) save(event.target.dataset);
  }

  // A button that is disabled while its download is made drops the focus out of its dialog.
  function pressed({ key, target }) {
    if (key !== "Escape" || target !== document.body) return;
    document.querySelector("[role=dialog]")?.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  }

  // The clipboard interface is missing over plain HTTP, which is how a classroom is served.
  navigator.clipboard ??= {
    async writeText(text) {
      const copy = (event) => (event.clipboardData.setData("text/plain", text), event.preventDefault());
      document.addEventListener("copy", copy, { once: true });
      if (!document.execCommand("copy")) throw new Error("The browser refused to copy.");
    },
  };

  // Streamlit writes a slider's value above its thumb, where no style can move it from.
  function copySliderValues() {
    for (const slider of document.querySelectorAll("[data-testid=stSidebar] [data-testid=stSlider]")) {
      const value = slider.querySelector("[data-testid=stSliderThumbValue]")?.textContent.replace("-", "−") ?? "";
      if (slider.dataset.value !== value) slider.dataset.value = value;
    }
  }

  new MutationObserver(copySliderValues).observe(document.body, { subtree: true, childList: true, characterData: true });
  document.addEventListener("click", clicked, true);
  document.addEventListener("keydown", pressed);
  return true;
})();
