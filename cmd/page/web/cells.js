/* exported watchCells */

/**
 * @typedef {object} Editor
 * @property {() => void} begin Starts a change.
 * @property {(texts: [HTMLElement, string | undefined][]) => void} set No text puts a cell back as it was read.
 * @property {() => void} overflow Refuses pasted cells that reach past the table.
 * @property {() => void} undo Takes back the latest change.
 */

/**
 * Makes the table's cells work as a spreadsheet's do.
 * @param {HTMLElement} table
 * @param {Editor} editor
 */
function watchCells(table, editor) {
  let isTyping = false; // all that is typed in one visit to a cell is one change
  /** @type {Editor["set"]} */
  const change = (texts) => {
    if (!isTyping) editor.begin();
    isTyping = true;
    editor.set(texts);
  };
  table.addEventListener("focusin", ({ target }) => {
    isTyping = false;
    if (target instanceof HTMLTableCellElement) getSelection()?.selectAllChildren(target);
  });
  // The first click selects the whole payoff, and the next places the caret.
  table.addEventListener("mousedown", (event) => {
    if (!(event.target instanceof HTMLTableCellElement) || event.target === document.activeElement) return;
    event.preventDefault();
    event.target.focus();
  });
  table.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLTableCellElement)) return;
    touch(target);
    change([[target, target.textContent.replace(/[\r\n]/g, "")]]);
  });
  table.addEventListener("paste", (event) => {
    const cell = event.target instanceof Element ? event.target.closest("td") : null;
    const rows = numbersIn(event.clipboardData?.getData("text/plain") ?? "");
    if (!cell || rows.flat().length < 2) return;
    event.preventDefault();
    const block = blockAt(cell, rows);
    if (block) change(block);
    else editor.overflow();
  });
  table.addEventListener("keydown", (event) => {
    const cell = event.target;
    if (!(cell instanceof HTMLTableCellElement) || event.isComposing) return;
    const isUndo = event.key === "z" && (event.ctrlKey || event.metaKey);
    if (isUndo || event.key === "Escape") {
      event.preventDefault(); // the browser's own undo would put old text among the new
      if (isUndo || isTyping) editor.undo();
      else if (cell.matches(".edited")) change([[cell, undefined]]);
      isTyping = false;
      getSelection()?.selectAllChildren(cell);
    }
    const move = moveOf(event, cell), row = cell.closest("tr");
    if (!move || !row) return;
    event.preventDefault();
    cell.closest("table")?.rows[row.rowIndex + move.down]?.cells[cell.cellIndex + move.right]?.focus();
  });
}

/**
 * Returns the rows of copied cells, or none unless they are all numbers.
 * @param {string} text
 */
function numbersIn(text) {
  if (!text.includes("\t") && /[,;]/.test(text)) return []; // it may be CSV
  const rows = text.trimEnd().split(/\r?\n/).map((line) => line.split("\t").map((field) => field.trim()));
  return rows.flat().every((field) => /^[^\p{L}\s]+(e[-+]?\d+)?\s?%?$/iu.test(field)) ? rows : [];
}

/**
 * Lays rows over the table from a corner. It returns nothing unless they fit.
 * @param {HTMLTableCellElement} corner
 * @param {string[][]} rows
 */
function blockAt(corner, rows) {
  /** @type {[HTMLElement, string][]} */
  const block = [];
  let row = corner.parentElement?.closest("tr");
  for (const fields of rows) {
    for (const [k, field] of fields.entries()) {
      const cell = row?.cells[corner.cellIndex + k];
      if (!cell?.isContentEditable) return undefined;
      block.push([cell, field]);
    }
    row = row?.nextElementSibling?.closest("tr");
  }
  return block;
}

/**
 * Returns where a key leads. Left and right first move the caret to the end of the text.
 * @param {KeyboardEvent} event
 * @param {HTMLTableCellElement} cell
 */
function moveOf({ key, shiftKey }, cell) {
  if (key === "Enter") return { down: shiftKey ? -1 : 1, right: 0 };
  const selection = getSelection();
  if (shiftKey || !selection) return undefined;
  const isWhole = String(selection) === cell.textContent;
  if (key === "ArrowUp") return { down: -1, right: 0 };
  if (key === "ArrowDown") return { down: 1, right: 0 };
  if (key === "ArrowLeft" && (isWhole || selection.focusOffset === 0)) return { down: 0, right: -1 };
  if (key === "ArrowRight" && (isWhole || selection.focusOffset === cell.textContent.length)) return { down: 0, right: 1 };
  return undefined;
}
