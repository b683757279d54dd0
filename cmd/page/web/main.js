// What the user does. Each change sends the whole state to the core, whose reply is the whole screen.

const textBox = byId("text", HTMLTextAreaElement);
const picker = byId("file", HTMLInputElement);
const reading = byId("reading", HTMLDetailsElement);
const slider = byId("stretch", HTMLInputElement);

let state = blankState();
/** What the user had made before a new game took its place. @type {State | undefined} */
let earlier;
/** The edits as they were before each change, for undoing it. @type {State["edits"][]} */
const pastEdits = [];
/** @type {Form["corner"]} */
let corner = [0, 0];
/** Whether the address holds the state. */
let isLinked = false;

const core = new Core({
  screen(screen, isLatest) {
    const isSliding = document.activeElement === slider && !screen.stopped;
    if (isLatest || isSliding) showScreen(screen);
    if (isLatest) showWorking(false);
  },
  failed(message) {
    showScreen(failure(message));
    showWorking(false);
  },
  progress: showProgress,
  shared: copyLink,
  file(name, text) {
    const link = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(new Blob([text])) });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  },
});

const isBlank = () => !state.file && state.text.trim() === "";

/** Asks the core about the state. */
function refresh() {
  isLinked = false;
  state.text = textBox.value;
  state.fields = changedFields(controls);
  const isEmpty = isBlank();
  for (const panel of document.querySelectorAll(".settings")) {
    const count = controls.filter((control) => panel.contains(control) && readControl(control)).length;
    panel.querySelector("summary span")?.replaceChildren(count ? `(${count} set)` : "");
  }
  part("welcome").hidden = !isEmpty;
  part("answer").hidden = isEmpty;
  showWorking(!isEmpty);
  if (isEmpty) return core.stop();
  const fields = Object.fromEntries(controls.map((control) => [control.name, readControl(control)]));
  /** @type {Form} */
  const form = { name: state.file?.name ?? "", view: state.view, fields, edits: [...state.edits], corner };
  core.answer({ form: JSON.stringify(form), data: state.file?.data ?? new TextEncoder().encode(state.text) });
}

/** Reports whether the user has typed or edited what is there. */
function hasWork() {
  const isExample = [...buttons("example")].some((button) => button.value === state.text);
  return state.edits.size > 0 || (!isBlank() && !state.file && !isExample);
}

/**
 * Puts a state in the place of the present one, which can be brought back if it holds the user's work.
 * @param {State} next
 */
function adopt(next) {
  if (hasWork()) earlier = state;
  pastEdits.length = 0;
  state = next;
  corner = [0, 0];
  if (textBox.value !== state.text) textBox.value = state.text;
  setFields(state.fields);
  part("restore").hidden = !earlier;
  part("typed").hidden = Boolean(state.file);
  part("opened").hidden = !state.file;
  part("file-name").textContent = state.file?.name ?? "";
  if (location.hash) history.replaceState(null, "", location.href.split("#")[0]);
}

/**
 * Begins another game. The switches stay as they are, but not how the last game was read, or its field and limits.
 * @param {Partial<State>} source
 */
function begin(source) {
  const kept = controls.filter((control) => isBlank() || control.closest("#switches, .for-compare"));
  const fields = Object.fromEntries(kept.map((control) => [control.name, readControl(control)]));
  adopt({ ...blankState(), view: state.view === "compare" ? state.view : "", fields, ...source });
}

/** @param {Partial<State>} source */
function load(source) {
  begin(source);
  textBox.scrollTo(0, 0);
  say("");
  refresh();
  reveal();
}

/** @param {File | undefined} file */
async function openFile(file) {
  if (!file) return;
  try {
    load({ text: state.text, file: { name: file.name, data: new Uint8Array(await file.arrayBuffer()) } });
  } catch {
    say(`${file.name} could not be read. It may be a folder, or too large for a browser.`);
  }
}

function openLink() {
  const address = location.href;
  let isOpened = false;
  try {
    if (location.hash) adopt(stateOfLink(location.hash));
    history.replaceState(null, "", address);
    isOpened = location.hash !== "";
  } catch {
    say("This link is damaged or cut short, so its game was not opened.");
  }
  refresh();
  reveal();
  isLinked = isOpened;
}

/** @param {Shared} shared */
async function copyLink({ refusal, text, fields, remark }) {
  if (refusal) return say(refusal);
  // The text is read in its own way, and a control that is out of sight has no part in the answer.
  const inUse = controls.filter((control) => !reading.contains(control) && (control.closest("details") ?? control).checkVisibility());
  const link = linkOf({
    text,
    view: document.body.dataset.view ?? "",
    fields: { ...changedFields(inUse), ...Object.fromEntries(Object.entries(fields).filter(([, value]) => value)) },
  });
  if (!link) return say("This game is too large for a link. Send its file.");
  history.replaceState(null, "", link);
  isLinked = !remark;
  try {
    await navigator.clipboard.writeText(link);
    say(`Link copied.${location.protocol === "file:" ? " It points to this page on your disk." : ""}${remark}`);
  } catch {
    say(`The link is now in the address bar.${remark}`);
  }
}

/**
 * Answers a question of the reader.
 * @param {HTMLButtonElement} button
 */
function choose(button) {
  const fields = JSON.parse(button.value), input = button.parentElement?.querySelector("input");
  if (input && !input.reportValidity()) return;
  if (input) fields[input.dataset.field ?? ""] = input.value;
  setFields({ ...state.fields, ...fields });
  part("lead").focus(); // the button is about to go
  refresh();
}

/**
 * Returns an action that changes the state.
 * @param {(value: string) => unknown} change
 * @returns {(button: HTMLButtonElement) => void}
 */
const changing = (change) => (button) => {
  change(button.value);
  refresh();
};

/** @param {() => void} action */
const whenAnswered = (action) => (part("answer").ariaBusy === "true" ? say("The answer is not ready yet.") : action());

/** What each button does, by its data-action. @type {Record<string, (button: HTMLButtonElement) => unknown>} */
const actions = {
  example: (button) => load({ text: button.value }),
  close: changing(() => begin({ text: state.text })),
  restore: changing(() => {
    const back = earlier ?? state;
    earlier = undefined;
    adopt(back);
  }),
  view: changing((view) => (state.view = view)),
  turn: changing((to) => (corner = JSON.parse(to))),
  undo: changing(() => adopt({ ...state, edits: new Map() })),
  again: refresh,
  read: choose,
  open: () => picker.click(),
  stop: () => core.stop(),
  save: (button) => whenAnswered(() => core.save(button.value)),
  link: () => whenAnswered(() => core.share()),
};

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  if (button) actions[button.dataset.action ?? ""](button);
});

part("lead").addEventListener("keydown", ({ key, target }) => {
  if (key === "Enter" && target instanceof HTMLInputElement) target.parentElement?.querySelector("button")?.click();
});

watchCells(part("table"), {
  begin: () => pastEdits.push(new Map(state.edits)),
  set(texts) {
    for (const [{ dataset: { cell = "" } }, text] of texts) {
      state.edits.delete(cell);
      if (text !== undefined) state.edits.set(cell, text);
    }
    refresh();
  },
  overflow: () => say("Those cells do not fit from here. To begin another game, paste them outside the table."),
  undo() {
    state.edits = pastEdits.pop() ?? state.edits;
    refresh();
  },
});

slider.addEventListener("input", () => (byId("own-step", HTMLInputElement).checked = false));
for (const control of [textBox, ...controls]) control.addEventListener("input", refresh);

// What replaces all the text is another game.
textBox.addEventListener("beforeinput", ({ inputType }) => {
  if (!inputType.startsWith("history") && textBox.selectionEnd - textBox.selectionStart === textBox.value.length) begin({ text: textBox.value });
});

// So are cells that are pasted anywhere else.
document.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  const isForField = event.target instanceof Element && event.target.matches("input:not([type]), td") && !/[\t\n]/.test(text.trim());
  if (text === "") return void openFile(event.clipboardData?.files[0]);
  if (event.target instanceof HTMLTextAreaElement || isForField || event.defaultPrevented) return;
  event.preventDefault();
  load({ text });
});

picker.addEventListener("change", async () => {
  await openFile(picker.files?.[0]);
  picker.value = ""; // so that the same file can be opened again
});

for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") void openFile(event.dataTransfer.files[0]);
  });
}

// The page stores nothing, so the browser asks before work is lost that the address does not hold.
addEventListener("beforeunload", (event) => {
  if (hasWork() && !isLinked) event.preventDefault();
});

addEventListener("hashchange", openLink);
openLink();
