// Move the depth and switch the activation.

import { find, slideThrough } from "./drawing/frames.js";

/**
 * @param {Element} figure
 * @param {Record<string, import("./drawing/frames.js").Frame[]>} frames By activation.
 */
export function mount(figure, frames) {
  const activation = find(figure, "select", HTMLSelectElement);
  const draw = () => slideThrough(figure, frames[activation.value]);
  activation.addEventListener("change", draw);
  draw();
}
