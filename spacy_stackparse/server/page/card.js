// One sentence on the screen. The server draws its tree.

import { ask, Unavailable } from "./api.js";
import { downloadTree } from "./download.js";
import { answered, explained, failed } from "./status.js";

const byId = (id) => document.getElementById(id);

export class Card {
  constructor(sentence, onDrawn) {
    this.sentence = sentence;
    this.onDrawn = onDrawn;
    this.element = byId("card").content.firstElementChild.cloneNode(true);
    this.drawing = this.part(".drawing");
    const number = sentence.index + 1;
    this.part(".number").textContent = number;
    this.part("pre").textContent = sentence.comments.join("\n");
    this.part("details").hidden = !(sentence.source && sentence.comments.length);
    this.part(".svg").onclick = () => this.svg && downloadTree(`tree-${number}.svg`, this.svg);
  }

  part(selector) {
    return this.element.querySelector(selector);
  }

  get words() {
    return [...this.drawing.querySelectorAll(".word")];
  }

  /** The index of the word that an element of the tree belongs to, or -1. */
  indexOf(element) {
    const arc = [...this.drawing.querySelectorAll(".arc")].indexOf(element.closest(".arc"));
    return arc >= 0 ? arc : this.words.indexOf(element.closest(".word"));
  }

  get doubts() {
    return [...this.drawing.querySelectorAll(".doubtful")].map((part) => this.indexOf(part));
  }

  /** Has the parser redraw around a new correction, and shows the result. */
  update = async () => {
    const { sentence } = this;
    const { step } = sentence;
    const run = (this.run = Symbol());
    const request = () => ({
      conllu: String(sentence),
      source: sentence.source || "The analysis",
      line: sentence.line,
      details: byId("details").checked,
    });
    let problem = "";
    const attempt = (promise) =>
      promise.catch((error) => {
        if (error instanceof Unavailable) failed(error, this.update);
        else problem = error.message;
      });
    this.element.ariaBusy = "true";
    this.part(".reset").hidden = !sentence.isCorrected;
    if (step?.stale) {
      const model = byId("model").value;
      const conllu = await attempt(explained(ask("correct", { ...request(), model })));
      if (conllu) sentence.redrawn(step, conllu);
    }
    const picture = await attempt(ask("draw", request()));
    if (run !== this.run) return;
    this.part(".problem").textContent = problem;
    if (picture) this.show(picture);
    this.element.ariaBusy = "false";
    this.onDrawn();
  };

  show({ svg, text, direction }) {
    answered();
    this.svg = svg;
    this.part(".text").textContent = text;
    this.drawing.dir = this.part(".text").dir = direction;
    this.drawing.replaceChildren(new DOMParser().parseFromString(svg, "image/svg+xml").firstChild);
  }
}
