// The whole text, with one question's evidence lit up. The server counts characters where JavaScript counts UTF-16
// units, so texts are taken apart with Array.from.

import {make} from "./dom.js";

/** A stretch of the text as nodes. Each span, [class, start, end], marks a part of it. */
export function painted(stretch, more = []) {
  const spans = [...stretch.spans, ...more].filter(([, start, end]) => start < stretch.end && end > stretch.start);
  if (!spans.length) return [stretch.text];
  const characters = Array.from(stretch.text);
  const inner = spans.flatMap(([, ...edges]) => edges).filter((edge) => edge > stretch.start && edge < stretch.end);
  const edges = [...new Set([stretch.start, ...inner, stretch.end])].sort((a, b) => a - b);
  return edges.slice(1).map((end, at) => {
    const start = edges[at], text = characters.slice(start - stretch.start, end - stretch.start).join("");
    const names = spans.filter((span) => span[1] <= start && start < span[2]).map(([name]) => name);
    const isLit = names.includes("lit") || names.includes("answer");
    return names.length ? make(isLit ? "mark" : "span", {className: names.join(" ")}, text) : text;
  });
}

export const answerSpans = (item) => (item.answerSpan ? [["answer", ...item.answerSpan]] : []);

export class TextPane {
  constructor(element, blocks) {
    this.element = element;
    this.blocks = new Map();
    this.lit = [];
    this.spans = "[]";
    const all = document.createDocumentFragment();
    for (const block of blocks) {
      const own = make(block.kind === "heading" ? "h3" : "p", {}, ...painted(block));
      Object.assign(own.dataset, {kind: block.kind, mark: block.mark || "•"});
      this.blocks.set(all.appendChild(own), block);
    }
    element.replaceChildren(all);
  }

  light(item) {
    const spans = item ? [...item.evidence.map(({start, end}) => ["lit", start, end]), ...answerSpans(item)] : [];
    if (JSON.stringify(spans) === this.spans) return;
    this.spans = JSON.stringify(spans);
    const touched = ([, block]) => spans.some(([, start, end]) => start < block.end && end > block.start);
    const before = this.lit;
    this.lit = [...this.blocks].filter(touched);
    for (const [own, block] of [...before, ...this.lit]) own.replaceChildren(...painted(block, spans));
    this.reveal();
  }

  /** Scrolls the text alone, so that the card stays where it is. */
  reveal() {
    const mark = this.element.querySelector("mark")?.getBoundingClientRect();
    const pane = this.element.getBoundingClientRect();
    if (mark && (mark.top < pane.top || mark.bottom > Math.min(pane.bottom, innerHeight) - 40)) {
      this.element.scrollTop += mark.top - pane.top - pane.height / 3;
    }
  }

  /** The selected part as [start, end], or null. */
  selected() {
    const selection = getSelection();
    if (!selection.rangeCount || !selection.toString().trim()) return null;
    const range = selection.getRangeAt(0);
    if (!this.element.contains(selection.anchorNode)) return null;
    const touched = [...this.blocks.keys()].filter((own) => range.intersectsNode(own));
    if (!touched.length) return null;
    const offset = (own, node, at, otherwise) => {
      if (!own.contains(node)) return this.blocks.get(own)[otherwise];
      const before = new Range();
      before.setStart(own, 0);
      before.setEnd(node, at);
      return this.blocks.get(own).start + Array.from(before.toString()).length;
    };
    return [
      offset(touched[0], range.startContainer, range.startOffset, "start"),
      offset(touched.at(-1), range.endContainer, range.endOffset, "end"),
    ];
  }
}
