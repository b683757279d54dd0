/* exported controls, readControl, changedFields, setFields */

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

/** The controls whose values go to the core, each under its name. */
const controls = [.../** @type {NodeListOf<Control>} */ (document.querySelectorAll("input[name], select[name], textarea[name]"))];

/** @param {Control} control */
function readControl(control) {
  return control instanceof HTMLInputElement && control.type === "checkbox" && !control.checked ? "" : control.value;
}

/**
 * @param {Control} control
 * @param {string} value
 */
function setControl(control, value) {
  if (control instanceof HTMLInputElement && control.type === "checkbox") control.checked = value !== "";
  else control.value = value;
}

/** @param {Control} control */
function firstValue(control) {
  if (control instanceof HTMLSelectElement) return [...control.options].find((option) => option.defaultSelected)?.value ?? "";
  return control instanceof HTMLInputElement && control.defaultChecked ? control.value : control.defaultValue;
}

/**
 * Returns the values of the controls that are not as they began.
 * @param {Control[]} among
 */
function changedFields(among) {
  return Object.fromEntries(among.filter((c) => readControl(c) !== firstValue(c)).map((c) => [c.name, readControl(c)]));
}

/**
 * Undoes changedFields, and passes over any other names.
 * @param {Record<string, string>} fields
 */
function setFields(fields) {
  for (const control of controls) setControl(control, fields[control.name] ?? firstValue(control));
}
