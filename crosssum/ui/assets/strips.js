// Puts each strip under its slider. The markup comes from strip_markup.py.
let timer;

function clear(keep = {}) {
  clearInterval(timer);
  for (const strip of document.querySelectorAll(".cs-strip")) if (!(strip.dataset.name in keep)) strip.remove();
}

export default function ({ data, setTriggerValue }) {
  clear(data.strips);
  for (const [name, markup] of Object.entries(data.strips)) {
    const slider = document.querySelector(`[data-testid="stSidebar"] :is(.st-key-${name}, [class*=st-key-${name}--])`);
    if (!slider) continue;
    const strip = slider.querySelector(".cs-strip") ?? slider.appendChild(document.createElement("div"));
    strip.className = "cs-strip";
    strip.dataset.name = name;
    strip.ariaBusy = !markup; // the old strip stays, faded, until the new one is known
    if (markup && strip.markup !== markup) strip.innerHTML = strip.markup = markup;
  }
  // A question must not get in the way of anything that the user has asked for.
  const ask = () => document.querySelector("[data-test-script-state=notRunning]") && setTriggerValue("ask", true);
  if (data.pending) timer = setInterval(ask, data.pause);
  return () => clear();
}
