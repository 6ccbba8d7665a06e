// Give a page's examples their buttons, and its exercises their hints and Check.

import { pythonAvailable } from "./download.js";
import { orphanedEdits } from "./old_edits.js";
import { Example } from "./example.js";
import { mountExercise } from "./exercise.js";
import { stopPython, warmUpIfUsed } from "./python.js";

/** @param {HTMLElement} article */
export function mountRun(article) {
  const blocks = /** @type {HTMLElement[]} */ ([...article.querySelectorAll("[data-example]")]);
  const examples = pythonAvailable() ? mountExamples(blocks) : [];
  for (const section of article.querySelectorAll("section")) {
    const name = section.dataset.exercise;
    const starter = examples.find(({ code }) => code.id === `exercise-${name}`);
    if (name) mountExercise(section, starter);
  }
  const title = article.querySelector("h1");
  const present = blocks.map(({ dataset }) => dataset.example ?? "");
  title?.after(...orphanedEdits(present, () => title.querySelector("a")?.focus()));
  if (examples.length) warmUpIfUsed();
  // The browser may keep a page that the reader has left, for Back.
  addEventListener("pagehide", stopPython);
}

/** @param {HTMLElement[]} blocks */
function mountExamples(blocks) {
  /** @type {Example[]} */
  const shared = [];
  return blocks.map((block) => {
    if ("standalone" in block.dataset) return new Example(block, standaloneLabel(block), []);
    const example = new Example(block, `example ${shared.length + 1}`, [...shared]);
    shared.push(example);
    return example;
  });
}

/** @param {HTMLElement} block */
function standaloneLabel(block) {
  if (block.closest(".solution")) return "the solution";
  return block.closest(".exercise") ? "your code" : "this example";
}
