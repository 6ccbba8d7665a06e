// Train from the reader's own settings, in the worker.

import { button, find, show, slideThrough } from "./drawing/frames.js";
import { liveRun } from "./drawing/live.js";

/**
 * @param {Element} figure
 * @param {null} _data
 * @param {import("../site/web/figures.js").Page} page
 */
export function mount(figure, _data, page) {
  const form = find(figure, "form", HTMLFormElement);
  const start = find(figure, "select", HTMLSelectElement);
  const nine = find(figure, "fieldset", HTMLFieldSetElement);
  const code = find(figure, "textarea", HTMLTextAreaElement);
  const slider = find(figure, '[type="range"]', HTMLInputElement);
  const [stop, copy] = [button(figure, "stop"), button(figure, "copy")];
  const run = liveRun(figure, page);

  function chooseStart() {
    nine.hidden = nine.disabled = start.value !== "numbers";
    find(figure, '[name="seed"]', HTMLInputElement).disabled = !nine.disabled;
  }

  function settings() {
    const entries = [...new FormData(form)].filter(([name]) => name !== "start");
    const { seed, learning_rate, steps, ...numbers } = Object.fromEntries(
      entries.map(([name, value]) => [name, Number(value)]),
    );
    return { learning_rate, steps, ...(nine.disabled ? { seed } : { numbers }) };
  }

  /** @param {{frames: import("./drawing/frames.js").Frame[], python: string}} result */
  function onResult({ frames, python }) {
    slider.value = slider.max = String(frames.length - 1);
    slideThrough(figure, frames);
    code.value = python;
    copy.disabled = slider.disabled = false;
  }

  function train() {
    // Nothing of the last run may stay, in case this one fails or is stopped.
    for (const part of figure.querySelectorAll("[data-key]")) part.replaceChildren();
    code.hidden = copy.disabled = slider.disabled = true;
    run({ status: "Training…" }, settings(), { onResult });
  }

  async function copyCode() {
    code.hidden = false;
    try {
      await navigator.clipboard.writeText(code.value);
      show(figure, { status: "Copied." });
    } catch {
      // A site served over plain HTTP may not use the clipboard.
      code.select();
      show(figure, { status: "The code is selected below, ready to copy." });
    }
  }

  start.addEventListener("change", chooseStart);
  form.addEventListener("input", page.warmUp, { once: true });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (stop.disabled) train();
  });
  copy.addEventListener("click", copyCode);
  copy.disabled = slider.disabled = true;
  chooseStart();
}
