// Train on the digits with our code or the reader's, and say whose it is.

import { button, show } from "./drawing/frames.js";
import { liveRun } from "./drawing/live.js";

// The exercises that ask for a deep_backprop, the latest first.
const EXERCISES = [
  ["deep_softmax", "Your deep_backprop, from the exercise on this page."],
  ["deep_backprop", "Your deep_backprop, from the lesson Any depth."],
];

/**
 * @param {Element} figure
 * @param {import("./drawing/frames.js").Frame} blank
 * @param {import("../site/web/figures.js").Page} page
 */
export function mount(figure, blank, page) {
  const train = liveRun(figure, page);

  function trainWithTheirs() {
    const written = EXERCISES.find(([name]) => page.answerTo(name) !== undefined);
    if (written) train({ ...blank, whose: written[1] }, {}, { source: page.answerTo(written[0]) });
    else if (button(figure, "stop").disabled) {
      const status = "Write one in the exercise above, or train with ours.";
      show(figure, { ...blank, whose: "This browser holds no deep_backprop of yours.", status });
    }
  }

  button(figure, "yours").addEventListener("click", trainWithTheirs);
  button(figure, "ours").addEventListener("click", () => {
    train({ ...blank, whose: "Our deep_backprop, run in your browser." }, {});
  });
}
