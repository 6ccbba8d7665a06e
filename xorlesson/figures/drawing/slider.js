// For a figure whose only control is a slider, and whose frames each have a status.

import { slideThrough } from "./frames.js";

/** @type {(figure: Element, frames: import("./frames.js").Frame[]) => void} */
export const mount = (figure, frames) => slideThrough(figure, frames);
