// Times the page on a 30×30 matchup chart: from opening the file to the painted answer, and from a key to the next one.
//
//   npm ci --prefix cmd/page/web && scripts/page.sh saddle.html && node bench/page.mjs saddle.html

import { pathToFileURL } from "node:url";
import { chart, launch } from "../cmd/page/web/test/browser.js";

const size = 30, openings = 5, editsEach = 20;

/** Runs in the page. It logs the milliseconds from the opening, or from a key, until the answer has been painted. */
function watch() {
  let began = 0;
  addEventListener("keydown", (event) => (began = event.timeStamp), true);
  new MutationObserver(() => {
    if (!document.querySelector("#answer[aria-busy=false] .headline")) return;
    requestAnimationFrame(() => setTimeout(() => console.log(performance.now() - began)));
  }).observe(document, { subtree: true, attributeFilter: ["aria-busy"] });
}

/**
 * @param {string} name
 * @param {number[]} times
 */
function report(name, times) {
  const at = (/** @type {number} */ share) => times.sort((a, b) => a - b)[Math.ceil(share * times.length) - 1].toFixed(0);
  console.log(`${name}: median ${at(0.5)} ms, 90% within ${at(0.9)} ms, longest ${at(1)} ms (${times.length} runs)`);
}

const opened = [], edited = [], firstEdited = [];
for (let run = 0; run < openings; run++) {
  const browser = await launch(); // a new one has compiled nothing
  const page = await browser.newPage({ viewport: { width: 1366, height: 900 } });
  const timed = async (/** @type {() => Promise<unknown>} */ act) => Number((await Promise.all([page.waitForEvent("console"), act()]))[0].text());
  await page.addInitScript(watch);
  opened.push(await timed(() => page.goto(`${pathToFileURL(process.argv[2])}#${new URLSearchParams({ text: chart(size, run + 1), end: "" })}`)));
  for (let k = 0; k < editsEach; k++) {
    const cell = page.locator("#table tbody td").nth((k * 97 + 1) % size ** 2);
    await cell.focus();
    await cell.evaluate((td) => getSelection()?.setBaseAndExtent(td.childNodes[0], 0, td.childNodes[0], 1)); // its tens
    await page.waitForTimeout(200); // as a person would
    edited.push(await timed(() => page.keyboard.press(k % 2 ? "2" : "8")));
  }
  firstEdited.push(edited[run * editsEach]);
  await browser.close();
}
report("opening", opened);
report("the first edit", firstEdited);
report("an edit", edited);
