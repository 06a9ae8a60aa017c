// The contrast (WCAG 2) of each piece of text that the project draws, from its rendered colours.
() => {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

  // The canvas lays see-through colours over one another, as the page does.
  function luminance(layers) {
    for (const colour of ["white", ...layers]) {
      canvas.fillStyle = colour;
      canvas.fillRect(0, 0, 1, 1);
    }
    const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data]
      .map((byte) => byte / 255)
      .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  }

  const backgrounds = (e) => (e ? [...backgrounds(e.parentElement), getComputedStyle(e).backgroundColor] : []);
  const hasText = (e) => [...e.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
  const ours = '[class^="cs-"], [class^="cs-"] *, .xtick text, .ytick text, .xtitle, .ytitle, .legendtext, [data-testid^=stBaseButton-primary]:enabled p';

  return [...document.querySelectorAll(ours)].filter(hasText).map((element) => {
    const style = getComputedStyle(element);
    const ink = element instanceof SVGElement ? `rgb(from ${style.fill} r g b / calc(alpha * ${style.fillOpacity}))` : style.color;
    const behind = backgrounds(element);
    const pair = [luminance(behind), luminance([...behind, ink])];
    return [(Math.max(...pair) + 0.05) / (Math.min(...pair) + 0.05), element.outerHTML.slice(0, 120)];
  });
}
