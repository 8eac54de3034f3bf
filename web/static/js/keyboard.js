// A keyboard on the screen. On the panel, one shape picks a group of keys and the next picks a key.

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
let group = null;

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
const letterAt = (groupPlace, place) => LAYERS[layer][groupPlace * SHAPES.length + place];

const board = element("section", { id: "keyboard", hidden: true, ariaLabel: "Keyboard" });
board.addEventListener("pointerdown", (event) => event.preventDefault()); // The field keeps the caret.
document.body.append(board);

function draw() {
  const groups = SHAPES.map((_, groupPlace) => {
    const keys = SHAPES.map((_, place) => {
      const letter = letterAt(groupPlace, place);
      return key(() => type(letter), letter, group === groupPlace ? shape(place) : "");
    });
    const className = `group ${group === groupPlace ? "chosen" : ""}`;
    return element("div", { className }, group === null ? shape(groupPlace) : "", ...keys);
  });
  const tools = [
    key(changeLayer, element("small", {}, "Right: "), ["ABC", ".,?", "áñ", "abc"][layer]),
    key(() => type(" "), element("small", {}, "Left: "), "Space"),
    key(erase, element("small", {}, "Back: "), "Delete"),
    field.matches("textarea") ? key(() => type("\n"), element("small", {}, "Left twice: "), "New line") : "",
    key(finish, element("small", {}, "OK: "), "Done"),
  ];
  board.replaceChildren(element("div", { className: "groups" }, ...groups), element("div", { className: "actions" }, ...tools));
}

function edit(value) {
  if (field.maxLength < 0 || value.length <= field.maxLength) field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  field.scrollTop = field.scrollHeight;
  group = null;
  draw();
}

const type = (letter) => edit(field.value + letter);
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

export const keyboard = {
  suits: (control) => control.matches(TEXT),

  get isOpen() {
    return field !== null;
  },

  open(control) {
    [field, layer, group] = [control, 0, null];
    board.hidden = false;
    draw();
    control.scrollIntoView({ block: "start" });
  },

  press(button) {
    const place = button.startsWith("seat") ? Number(button.at(-1)) - 1 : null;
    if (place !== null && group !== null) type(letterAt(group, place));
    else if (place !== null || (button === "back" && group !== null)) {
      group = place;
      draw();
    } else if (button === "back") erase();
    else if (button === "ok") finish();
    else if (button === "right") changeLayer();
    else if (field.matches("textarea") && field.value.endsWith(" ")) edit(`${field.value.trimEnd()}\n`);
    else type(" ");
  },
};

document.addEventListener("focusin", (event) => {
  if (field && event.target !== field) close();
});
