// A keyboard on the screen. On the panel, one shape picks a group of keys and the next picks a key.
// Once a group is picked, the arrows and OK reach any key too, as a shape may be missing or stuck.

const SHAPES = ["circle", "square", "triangle", "star", "heart", "moon"];
const LAYERS = [
  "abcdefghijklmnopqrstuvwxyz0123456789",
  "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789",
  ".,-'_!?@#$%&*+=/:;()\"<>[]{}\\|^~`£€¿¡",
  "áàâäãåéèêëíìîïóòôöõøúùûüñçßæœłšžÁÉÑÖ",
];
const TEXT = "textarea, input:is(:not([type]), [type=text], [type=password], [type=search], [type=number])";

let field = null;
let layer = 0;
let spot = null; // The key that the arrows are on, whose group is the one picked.

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function shape(place) {
  const holder = element("span", { className: `mark ${SHAPES[place]}` });
  holder.innerHTML = `<svg class="shape ${SHAPES[place]}" viewBox="0 0 100 100" aria-hidden="true"><use href="#${SHAPES[place]}"/></svg>`;
  return holder;
}

const key = (onclick, ...label) => element("button", { type: "button", tabIndex: -1, onclick }, ...label);
const hint = (text) => element("small", {}, text);
const pickedGroup = () => (spot === null ? null : Math.floor(spot / SHAPES.length));

const board = element("section", { id: "keyboard", hidden: true, ariaLabel: "Keyboard" });
board.addEventListener("pointerdown", (event) => event.preventDefault()); // The field keeps the caret.
document.body.append(board);

const usualTools = () => [
  key(changeLayer, hint("Right: "), ["ABC", ".,?", "áñ", "abc"][layer]),
  key(() => type(" "), hint("Left: "), "Space"),
  key(erase, hint("Back: "), "Delete"),
  field.matches("textarea") ? key(() => type("\n"), hint("Left twice: "), "New line") : "",
  key(finish, hint("OK: "), "Done"),
];

const toolsInGroup = () => [
  key(() => pressInGroup("left"), hint("Left: "), "Previous"),
  key(() => pressInGroup("right"), hint("Right: "), "Next"),
  key(() => pressInGroup("back"), hint("Back: "), "Cancel"),
  key(() => pressInGroup("ok"), hint("OK: "), `Type ${LAYERS[layer][spot]}`),
];

function draw() {
  const group = pickedGroup();
  const groups = SHAPES.map((_, groupPlace) => {
    const keys = SHAPES.map((_, place) => {
      const at = groupPlace * SHAPES.length + place;
      const made = key(() => typeKey(at), LAYERS[layer][at], group === groupPlace ? shape(place) : "");
      made.classList.toggle("spot", at === spot);
      return made;
    });
    const className = `group ${group === groupPlace ? "chosen" : ""}`;
    return element("div", { className }, group === null ? shape(groupPlace) : "", ...keys);
  });
  const tools = spot === null ? usualTools() : toolsInGroup();
  board.replaceChildren(element("div", { className: "groups" }, ...groups), element("div", { className: "actions" }, ...tools));
}

function edit(value) {
  if (field.maxLength < 0 || value.length <= field.maxLength) field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  field.scrollTop = field.scrollHeight;
  goTo(null);
}

function goTo(place) {
  spot = place;
  draw();
}

const type = (letter) => edit(field.value + letter);
const typeKey = (at) => type(LAYERS[layer][at]);
const erase = () => edit([...field.value].slice(0, -1).join(""));

function changeLayer() {
  layer = (layer + 1) % LAYERS.length;
  draw();
}

function close() {
  board.hidden = true;
  field = null;
}

/** Go on to the form's next control, which is often its button. */
function finish() {
  const controls = [...(field.form?.elements ?? [])].filter((each) => each.checkVisibility());
  const next = controls[controls.indexOf(field) + 1];
  close();
  next?.focus();
  if (next?.matches("[type=password]")) keyboard.open(next);
}

const placeOf = (seatButton) => Number(seatButton.at(-1)) - 1;

function pressInGroup(button) {
  const step = { left: -1, right: 1 }[button];
  const keys = LAYERS[layer].length;
  if (step) goTo((spot + step + keys) % keys);
  else if (button === "back") goTo(null);
  else if (button === "ok") typeKey(spot);
  else typeKey(pickedGroup() * SHAPES.length + placeOf(button));
}

export const keyboard = {
  suits: (control) => control.matches(TEXT),

  get isOpen() {
    return field !== null;
  },

  open(control) {
    [field, layer, spot] = [control, 0, null];
    board.hidden = false;
    draw();
    control.scrollIntoView({ block: "start" });
  },

  press(button) {
    if (spot !== null) pressInGroup(button);
    else if (button.startsWith("seat")) goTo(placeOf(button) * SHAPES.length);
    else if (button === "back") erase();
    else if (button === "ok") finish();
    else if (button === "right") changeLayer();
    else if (field.matches("textarea") && field.value.endsWith(" ")) edit(`${field.value.trimEnd()}\n`);
    else type(" ");
  },
};

document.addEventListener("focusin", (event) => {
  if (field && event.target !== field) close();
});
