// Keeps the values that the reader gave to OJS controls, and redraws the widgets whose data has changed.

const variables = () => [...(window._ojs?.ojsConnector.mainModule._scope ?? [])];
const views = () => variables().filter(([name, { _value }]) => name.startsWith("viewof ") && _value instanceof Element);
const fieldsOf = (view) =>
  [view, ...view.querySelectorAll("*")].filter((each) => each.matches("input:not([type=file]), select, textarea"));
const property = (field) => (["checkbox", "radio"].includes(field.type) ? "checked" : "value");

/** By the name of each control that was touched. The others follow the author's defaults. */
export const values = {};

addEventListener(
  "input",
  ({ target }) => {
    const [name, variable] = views().find(([, { _value }]) => _value.contains(target)) ?? [];
    if (!name) return;
    // Once the control has answered the event, as a slider does by filling in its box.
    setTimeout(() => {
      const fields = fieldsOf(variable._value).map((field) => field[property(field)]);
      values[name] = fields.length ? { fields } : { value: variable._value.value };
    });
  },
  { capture: true },
);

export async function restoreValues() {
  // In turn, because one control may be drawn from the value of another.
  for (const [name] of views()) {
    const view = views().find(([each]) => each === name)?.[1]._value;
    if (!view || !values[name]) continue;
    const { fields = [], value } = values[name];
    const present = fieldsOf(view).length === fields.length ? fieldsOf(view) : [];
    const changed = present.filter((field, index) => field[property(field)] !== fields[index]);
    for (const field of changed) field[property(field)] = fields[present.indexOf(field)];
    if (value !== undefined && JSON.stringify(view.value) !== JSON.stringify(value)) {
      view.value = value;
      changed.push(view);
    }
    for (const each of changed) each.dispatchEvent(new Event("input", { bubbles: true }));
    if (changed.length) await truedeck.settled();
  }
}

const ATTACHMENT = /FileAttachment\(\s*(["'`])(.*?)\1/g;
const bytesOf = (base64) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
const cellSources = () =>
  [...document.querySelectorAll("script[type=ojs-module-contents]")]
    .flatMap((script) => JSON.parse(new TextDecoder().decode(bytesOf(script.text))).contents)
    .map((cell) => cell.source);

/** Runs the cells that attach the file again. False if there are none. */
export function redraw(name) {
  const isAttached = ([, , address]) => address.split("/").at(-1) === name.split("/").at(-1);
  const naming = cellSources().filter((source) => [...source.matchAll(ATTACHMENT)].some(isAttached));
  const attaches = ({ _name, _inputs }) =>
    _name !== "FileAttachment" && // which only passes the built-in on
    _inputs.some((input) => input._name === "FileAttachment") &&
    naming.some((source) => source.includes(_name ?? ""));
  const readers = [...(window._ojs?.ojsConnector.runtime._variables ?? [])].filter(attaches);
  for (const reader of readers) {
    const inputs = reader._inputs.map((input) => input._name);
    reader.define(reader._name, inputs, reader._definition);
  }
  return readers.length > 0;
}
