// The download dialog. A file is made only once every edit is saved and checked, so it is never an old one.

import {counted, find, make} from "./dom.js";
import {fetched, request} from "./requests.js";

const dialog = find("#downloads"), status = find("#download-status"), paper = find("#paper");
const LETTER_COUNTRIES = /-(US|CA|MX|PH)$/;

paper.value = localStorage.paper ?? (LETTER_COUNTRIES.test(navigator.language) ? "letter" : "a4");
paper.onchange = () => (localStorage.paper = paper.value);

export function openDownloads(editor) {
  report("");
  warnOfDoubts(editor);
  for (const own of dialog.querySelectorAll("[data-format]")) {
    own.onclick = () => download(editor, own.dataset).catch((error) => report(error.message, "error"));
  }
  dialog.showModal();
}

function report(text, className = "hint") {
  Object.assign(status, {textContent: text, className});
}

function warnOfDoubts({quiz}) {
  const numbers = quiz.items.flatMap((item, at) => (item.isDoubtful ? [at + 1] : []));
  const doubt = `The text does not seem to support ${counted(numbers.length, "answer")}: number ${numbers.join(", ")}.`;
  find("#download-note").textContent = numbers.length ? doubt : "";
}

async function download(editor, {format, key}) {
  report("Getting it ready…");
  await editor.settle();
  warnOfDoubts(editor);
  const isKey = key !== undefined;
  const query = new URLSearchParams({versions: find("#versions").value, paper: paper.value, ...(isKey && {key: ""})});
  const response = await fetched("GET", `${editor.path}/export/${format}?${query}`), file = await response.blob();
  const {suffixes} = await request("GET", "/formats");
  const stem = editor.quiz.title.replace(/[^\p{L}\p{N}]+/gu, " ").trim().slice(0, 80) || "quiz";
  const link = make("a", {href: URL.createObjectURL(file), download: `${stem}${isKey ? " - key" : ""}${suffixes[format]}`});
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  report(`Downloaded “${link.download}”. ${decodeURIComponent(response.headers.get("X-Notes"))}`);
}
