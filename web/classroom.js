// The forms that check a program's output and make a handout. src/web/lessons.rs answers them.

import { setOut } from "./mirror.js";

const element = (id) => document.getElementById(id);
const ask = (answer, form) => JSON.parse(answer(JSON.stringify(form)));

// Not in the middle of a frame: the program hears at once that it has lost the focus.
const open = (id) => setTimeout(() => element(id).showModal());

export function offerCheck(answer) {
  const form = element("check-form");
  form.onsubmit = (event) => {
    event.preventDefault();
    const { seed, output, edges, rows, cols, at } = form.elements;
    const world = { edges: edges.value || null, rows: rows.valueAsNumber, cols: cols.valueAsNumber, at: at.value || null };
    const { words } = ask(answer, { seed: seed.value, output: output.value, ...world });
    setOut(element("verdict"), words, (line) => /^ |\S {2}|^[^a-z]+$/.test(line));
    element("verdict").scrollIntoView({ block: "nearest" });
  };
  open("check");
}

export function offerHandout(answer) {
  const [form, sheet] = [element("handout-form"), element("sheet")];
  const { ticks, every, blank, explain, paper, print: printButton } = form.elements;
  const draw = () => {
    const [is_blank, explains, is_letter] = [blank.checked, explain.checked, paper.value === "letter"];
    const { words, svg } = ask(answer, { ticks: ticks.valueAsNumber, every: every.valueAsNumber, is_blank, explains, is_letter });
    element("handout-note").textContent = words;
    element("paper").textContent = `@page { size: ${is_letter ? "letter" : "A4"} ${isWide(svg) ? "landscape" : "portrait"}; margin: 0 }`;
    printButton.disabled = sheet.hidden = element("save-sheet").hidden = !svg;
    URL.revokeObjectURL(sheet.src);
    if (svg) sheet.src = element("save-sheet").href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  };
  form.onchange = draw;
  form.onsubmit = (event) => {
    event.preventDefault();
    sheet.decode().then(() => print());
  };
  setTimeout(draw);
  open("handout");
}

function isWide(svg) {
  const [, width, height] = /viewBox="\S+ \S+ (\S+) (\S+)"/.exec(svg) ?? [];
  return Number(width) > Number(height);
}
