/* exported part, buttons, showScreen, reveal, failure, showWorking, showProgress, say */

/** @param {string} id */
const part = (id) => byId(id, HTMLElement);

/** @param {string} action */
const buttons = (action) => /** @type {NodeListOf<HTMLButtonElement>} */ (document.querySelectorAll(`button[data-action=${action}]`));

let mustReveal = false;

/** Brings the next screen into view, where it stands below the input as on a phone. */
function reveal() {
  mustReveal = !part("answer").hidden;
}

/** @param {ViewScreen} screen */
function showScreen(screen) {
  ["lead", "table", "details", "notes"].forEach((id, k) => patch(part(id), [screen.parts[k]]));
  document.body.dataset.view = screen.view;
  part("table-part").hidden = !part("table").querySelector("table");
  part("switches").hidden = !screen.mixes;
  part("terms").hidden = !screen.mixes && !controls.some((control) => part("terms").contains(control) && control.value); // it may be at fault
  for (const control of controls) control.disabled = screen.idle.includes(control.name);
  part("pairing").hidden = !screen.pairSum;
  part("pair-sum").textContent = screen.pairSum;
  part("step").textContent = screen.step;
  part("stretch").ariaValueText = screen.step || "each method’s own";
  for (const button of buttons("view")) button.ariaPressed = String(button.value === screen.view);
  for (const button of buttons("save")) button.disabled = !screen.saves.includes(button.value);
  for (const button of buttons("link")) button.disabled = !screen.saves.includes("json");
  if (mustReveal && part("output").offsetTop > 0) part("output").scrollIntoView();
  mustReveal = false;
}

/**
 * Returns the screen for work that ended with none.
 * @param {string} message
 * @returns {ViewScreen}
 */
function failure(message) {
  const nothing = { tag: "div" };
  const again = { tag: "button", text: "Start again", attributes: ["type", "button", "data-action", "again"] };
  const lead = { tag: "div", attributes: ["class", "trouble"], children: [{ tag: "p", text: message }, again] };
  const view = document.body.dataset.view || "solve";
  return { parts: [lead, nothing, nothing, nothing], view, mixes: true, idle: [], pairSum: "", step: "", saves: [], stopped: true };
}

let progress = "";
/** @type {number | undefined} */
let clock;

/** @param {string} text */
function showProgress(text) {
  progress = text;
}

/**
 * Says whether the answer is being worked on. Quick work shows nothing.
 * @param {boolean} isWorking
 */
function showWorking(isWorking) {
  const period = 250, began = performance.now();
  clearInterval(clock);
  progress = "reading";
  part("answer").ariaBusy = String(isWorking);
  if (!isWorking) part("working").hidden = true;
  else clock = setInterval(() => {
    part("progress").textContent = `${Math.floor((performance.now() - began) / 1000)} s · ${progress}`;
    part("working").hidden = false;
  }, period);
}

/** @type {number | undefined} */
let fading;

/**
 * Shows a message for a few seconds.
 * @param {string} message
 */
function say(message) {
  clearTimeout(fading);
  part("message").textContent = message;
  fading = setTimeout(() => (part("message").textContent = ""), 6000);
}
