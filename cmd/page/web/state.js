/* exported blankState, stateOfLink, linkOf */

/**
 * All that the user has given.
 * @typedef {object} State
 * @property {string} text
 * @property {{name: string, data: Uint8Array} | undefined} file It counts in place of the text.
 * @property {string} view Empty for the one that suits the game.
 * @property {Record<string, string>} fields The controls that are not as they began.
 * @property {Map<string, string>} edits What was typed into each cell, oldest first.
 */

/** @returns {State} */
function blankState() {
  return { text: "", file: undefined, view: "", fields: {}, edits: new Map() };
}

/** Characters of a link, beyond which mail and chat programs are apt to cut it. */
const longestLink = 16000;

/**
 * Returns a link that holds a game after its #, which a browser sends to no server, or nothing if that is too long.
 * @param {Pick<State, "text" | "view" | "fields">} state
 */
function linkOf({ text, view, fields }) {
  const parts = new URLSearchParams({ ...fields, view, text });
  const link = new URL(location.href);
  link.hash = `${parts.toString().replaceAll("%2C", ",")}&end`;
  return link.hash.length > longestLink ? undefined : link.href;
}

/**
 * Undoes linkOf. It throws if the link was cut short, for the rest might still be a game.
 * @param {string} hash
 * @returns {State}
 */
function stateOfLink(hash) {
  const parts = new URLSearchParams(hash.slice(1));
  if (!parts.has("end")) throw new SyntaxError("the link has lost its end");
  return {
    ...blankState(),
    text: parts.get("text") ?? "",
    view: ["solve", "rank", "compare"].find((view) => view === parts.get("view")) ?? "",
    fields: Object.fromEntries(parts),
  };
}
