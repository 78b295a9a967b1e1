// Real elements for what the canvas only draws: for a screen reader, and for the Tab key.
// src/window/mirror.rs is the other half.

const element = (id) => document.getElementById(id);
const activated = [];
let wake, isPanelOpen = false;

export const takeActivated = () => activated.shift();

// In a panel, Tab goes from one of its own controls to the next.
export const keepsTab = () => isPanelOpen;

export function connectMirror(wakeProgram) {
  wake = wakeProgram;
  // Every key but those that work a button is still the game's.
  for (const kind of ["keydown", "keyup"]) {
    element("controls").addEventListener(kind, (event) => {
      if (["Tab", " ", "Enter", "Shift", "Control", "Alt", "Meta", "CapsLock", "Insert"].includes(event.key)) return;
      element("board").focus();
      if (!element("board").dispatchEvent(new KeyboardEvent(kind, event))) event.preventDefault();
    });
  }
}

export function say(region, words) {
  if (element(region).textContent !== words) element(region).textContent = words;
}

// Sentences wrap, and lines that are drawn in columns keep their shape.
export function setOut(block, text, isDrawn) {
  const runs = [];
  for (const line of text.match(/.*\n|.+/g) ?? []) {
    const className = isDrawn(line) ? "drawn" : "";
    if (runs.at(-1)?.className !== className) runs.push(Object.assign(document.createElement("span"), { className }));
    runs.at(-1).append(line);
  }
  block.replaceChildren(...runs);
}

// Each lies unseen over the control that it stands for. Those that stay keep their elements, and so the focus.
export function mirror(json, hasPanel) {
  const [list, controls] = [element("controls"), JSON.parse(json)];
  const hadFocus = list.contains(document.activeElement);
  const old = new Map([...list.children].map((button) => [button.dataset.id, button]));
  const ids = new Set(controls.map(({ id }) => id));
  old.forEach((button, id) => ids.has(id) || button.remove());
  let last, firstNewEntry;
  for (const { id, label, place, kind, is_on } of controls) {
    const button = old.get(id) ?? document.createElement("button");
    if (!old.has(id)) {
      button.dataset.id = id;
      button.onclick = () => wake(activated.push(id));
      last ? last.after(button) : list.prepend(button);
      if (kind === "menu") button.setAttribute("aria-haspopup", "true");
      if (kind === "entry") firstNewEntry ??= button;
    }
    if (button.textContent !== label) button.textContent = label;
    if (is_on || button.hasAttribute("aria-pressed")) button.setAttribute("aria-pressed", is_on);
    ["left", "top", "width", "height"].forEach((side, at) => (button.style[side] = `${place[at]}px`));
    last = button;
  }
  isPanelOpen = hasPanel;
  // The next prompt's Yes never gets the focus, so that a second press answers nothing.
  if (hadFocus && (firstNewEntry || !list.contains(document.activeElement))) (firstNewEntry ?? element("board")).focus();
}
