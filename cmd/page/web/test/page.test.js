// Drives the built page, $PAGE, as its users would. The command, $SADDLE, says what is right.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chart, launch } from "./browser.js";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

const { PAGE = "", SADDLE = "" } = process.env;
const address = pathToFileURL(PAGE).href;
const penalty = "\tLeft\tRight\nLeft\t4\t1\nRight\t1\t2\n";
const browser = await launch();
after(() => browser.close());

/**
 * @param {string | Buffer} input
 * @param {string[]} words
 */
const saddle = (input, ...words) => execFileSync(SADDLE, words, { input, stdio: "pipe", maxBuffer: Infinity });

/**
 * Tests a job in a new page, offline. It fails on any error in the page, and on any request.
 * @param {string} name
 * @param {(page: Page) => Promise<void>} steps
 * @param {BrowserContextOptions} options
 */
function job(name, steps, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({ offline: true, permissions: ["clipboard-read", "clipboard-write"], ...options });
    context.setDefaultTimeout(120000);
    /** @type {string[]} */
    const faults = [];
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("console", (message) => faults.push(message.text()));
    context.on("request", (request) => request.isNavigationRequest() || request.url().startsWith("blob:") || faults.push(request.url()));
    try {
      const page = await context.newPage();
      await page.goto(address);
      await steps(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

/** Returns the text of a part of the page, once the work is done. @type {(page: Page, selector?: string) => Promise<string>} */
const shown = (page, selector = "#lead") => page.locator(`#answer[aria-busy=false] ${selector}`).innerText();

/** @type {(page: Page, name: string | RegExp) => Promise<void>} */
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** @type {(page: Page, row: number, column: number) => import("playwright-core").Locator} */
const cell = (page, row, column) => page.locator(`#table tbody tr:nth-child(${row}) td:nth-of-type(${column})`);

/** @type {(page: Page, button: string) => Promise<string>} */
async function download(page, button) {
  await shown(page);
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFileSync(await file.path(), "utf8");
}

/** @type {(page: Page, name: string, bytes: Buffer) => Promise<void>} */
async function drop(page, name, bytes) {
  await page.evaluate(({ name, base64 }) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, { name, base64: bytes.toString("base64") });
  await page.locator("#file-name", { hasText: name }).waitFor();
}

/** Copies the link, and opens it in another page. @param {Page} page */
async function follow(page) {
  await shown(page);
  await press(page, "Copy link");
  await page.getByText("Link copied").waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText()), other = await page.context().newPage();
  await other.goto(link);
  return other;
}

job("cells pasted from a spreadsheet give the value, the mixtures and the heat map", async (page) => {
  await page.evaluate((text) => navigator.clipboard.writeText(text), penalty);
  await page.keyboard.press("ControlOrMeta+V");
  assert.equal(await shown(page), "Value 1.75, between 1.75 and 1.75 (gap 0)");
  assert.match(await shown(page, "#details"), /Row player.*Right\s+75%\s+Left\s+25%.*Column player.*Right\s+75%/s);
  const colours = await page.locator("#table tbody td").evaluateAll((cells) => cells.map((td) => getComputedStyle(td).backgroundColor));
  assert.equal(colours[1], colours[2]);
  assert.equal(new Set(colours).size, 3);
});

job("each example has an answer, and what was typed can be brought back", async (page) => {
  await page.fill("#text", "3 1\n0 2");
  for (const example of await page.locator(".examples button").all()) {
    await example.click();
    assert.match(await shown(page, "#details"), /Plays|Weight|Row player/);
    assert.equal(await page.locator(".trouble").count(), 0);
  }
  await press(page, "Bring back what I had");
  assert.match(await shown(page), /^Value 1.5,/);
});

job("a way of reading that is set first applies to what is then pasted", async (page) => {
  await page.getByText("How to read it").click();
  await page.getByLabel("--minimize").check();
  await page.fill("#text", "1 2\n3 4");
  assert.match(await shown(page), /^Value 2,/);
});

job("dropped files are read as the command reads them", async (page) => {
  for (const format of ["xlsx", "ods", "npy", "npz", "nfg", "mtx", "json"]) {
    await drop(page, `game.${format}`, saddle(penalty, "convert", "-", "-", "--to", format));
    assert.match(await shown(page), /^Value 1.75,/, format);
  }
  await page.setInputFiles("#file", { name: "kuhn.efg", mimeType: "", buffer: saddle("", "generate", "kuhn") });
  await page.locator("#file-name", { hasText: "kuhn" }).waitFor();
  assert.match(await shown(page), /^Value -0.0555/);
});

job("the keyboard alone edits cells and works the switches", async (page) => {
  const tabTo = async (/** @type {string} */ selector) => {
    for (let k = 0; k < 30 && !(await page.locator(`${selector}:focus`).count()); k++) await page.keyboard.press("Tab");
  };
  await tabTo("#text");
  await page.keyboard.type("4 1\n1 2");
  await shown(page);
  await tabTo("[name=exact]");
  await page.keyboard.press("Space");
  assert.match(await shown(page), /Exactly 7\/4/);
  await tabTo("#table td");
  for (const key of ["ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
  await page.keyboard.type("7/3");
  assert.match(await shown(page), /Exactly 25\/13/);
  await page.keyboard.press("Escape");
  assert.match(await shown(page), /Exactly 7\/4/);
  assert.equal(await cell(page, 2, 2).innerText(), "2");
  await page.keyboard.type("3");
  assert.match(await shown(page), /Exactly 11\/5/, "typing after Escape replaces the payoff");
});

job("an edit of a chart can keep its opposite cell in step, and be undone", async (page) => {
  await press(page, "Matchup chart");
  await cell(page, 9, 3).fill("90");
  assert.doesNotMatch(await shown(page), /^Value 50,/);
  await page.getByRole("switch", { name: "adding up to 100" }).check();
  assert.match(await shown(page), /^Value 50,/);
  assert.match(await download(page, "Download the table"), /^Cinder,56,52,50,58,64,53,45,43,10,60$/m);
  await press(page, "Undo 2 edits");
  await shown(page);
  assert.equal(await cell(page, 9, 3).innerText(), "53");
});

job("the switches and the downloads agree with the command", async (page) => {
  await page.fill("#text", penalty);
  for (const name of ["Exact fractions", "Ranges", "Explanation"]) await page.getByRole("switch", { name }).check();
  assert.match(await shown(page), /Exactly 7\/4/);
  assert.match(await shown(page, "#details"), /unique.*Maximin 1/s);
  const expected = (/** @type {string} */ format) => String(saddle(penalty, "solve", "-", "--exact", "--ranges", "--explain", "--format", format));
  assert.equal(await download(page, "Download the answer as CSV"), expected("csv"));
  assert.deepEqual(JSON.parse(await download(page, "Download the answer as JSON")).exact, JSON.parse(expected("json")).exact);
});

job("a log gives the command's leaderboard, with its intervals", async (page) => {
  await press(page, "Match log");
  const { agents } = JSON.parse(String(saddle(await page.inputValue("#text"), "rank", "-", "--format", "json")));
  const board = await shown(page, "#details");
  for (const { name, elo_interval: [low, high] } of agents) assert.match(board, new RegExp(`^${name}\t.*\t${low.toFixed(0)} to +${high.toFixed(0)}\t`, "m"));
  assert.equal(await page.locator("td.interval div").count(), agents.length);
});

job("a question offers its readings as buttons", async (page) => {
  await page.fill("#text", "1,234\t2\n0\t3\n");
  await press(page, "it is 1.234");
  assert.match(await shown(page), /^Value 1.234,/);
  await page.fill("#text", "1,234\t2\n0\t4\n");
  assert.match(await shown(page), /say which is meant/, "another game does not inherit the reading");
  await page.fill("#text", ",x,y,z\na,9,,8\nb,1,0,1\n");
  await page.getByPlaceholder("value").fill("6");
  await page.keyboard.press("Enter");
  assert.match(await shown(page), /^Value 6,/);
  await drop(page, "old.csv", Buffer.from(",a,b\ncafé,4,1\nthé,1,2\n", "latin1"));
  await press(page, /windows-1252/);
  assert.match(await shown(page, "#details"), /café\s+25%/);
});

job("bad input gets the command's message, and nothing typed is lost", async (page) => {
  const bad = ",a,b\nc,1,2\nd,3,fourr\n";
  await page.fill("#text", bad);
  assert.equal(`saddle: standard input: ${await shown(page)}\n`, String(spawnSync(SADDLE, ["solve", "-"], { input: bad }).stderr));
  await drop(page, "broken.xlsx", Buffer.from("PK\x03\x04"));
  assert.match(await shown(page), /^broken.xlsx: /);
  await press(page, "Close the file");
  assert.equal(await page.inputValue("#text"), bad);
  await page.fill("#text", penalty);
  await cell(page, 1, 2).fill("1..5");
  assert.match(await shown(page), /^Left against Right: "1..5" is not a payoff/);
  assert.equal(await cell(page, 1, 2).innerText(), "1..5");
  assert.ok(await page.getByRole("button", { name: "as CSV" }).isDisabled());
});

job("optimistic plays beside plain, with a slider for the step", async (page) => {
  await press(page, "Rock, paper, scissors");
  await press(page, "Watch learning");
  assert.match(await shown(page, "#details"), /Round\s+optimistic.*plain.*optimistic fell like 1\/T/s);
  assert.deepEqual(await page.locator("figcaption").allInnerTexts(), ["The gap of the average", "The row player's path", "The column player's path"]);
  const path = () => page.locator("figure:last-child polyline:last-child").getAttribute("points");
  const before = await path();
  await page.getByRole("slider").fill("-1");
  const step = await shown(page, "#step");
  assert.notEqual(await path(), before);
  const { runs } = JSON.parse(await download(page, "Download the answer as JSON"));
  assert.deepEqual(runs.map((/** @type {{step: number}} */ run) => run.step), [Number(step), Number(step)]);
});

job("a link holds the game, its edits and its switches, and labels stay text", async (page) => {
  const label = "<img onerror=alert(1) src=x>";
  await page.fill("#text", penalty.replaceAll("Left", label));
  await cell(page, 2, 2).fill("3");
  await page.getByRole("switch", { name: "Exact fractions" }).check();
  const other = await follow(page);
  assert.match(await shown(other), /Exactly 11\/5/);
  for (const view of ["Solve", "Leaderboard", "Watch learning"]) {
    await press(other, view);
    assert.ok((await shown(other, "#table")).includes(label));
    assert.equal(await other.locator("img").count(), 0);
  }
});

job("a link holds a small file, but not a large game, and one that is cut short is refused", async (page) => {
  await drop(page, "game.xlsx", saddle(penalty, "convert", "-", "-", "--to", "xlsx"));
  assert.match(await shown(await follow(page)), /^Value 1.75,/);
  await page.goto(`${address}#text=4,1%0A1,2`);
  await page.getByText("cut short").waitFor();
  await drop(page, "large.csv", Buffer.from(chart(80)));
  await shown(page);
  await press(page, "Copy link");
  await page.getByText("too large for a link").waitFor();
  await press(page, "Later rows");
  assert.match(await shown(page, ".pagers"), /rows 51–80 of 80/);
});

job("a link to a file holds its table as edited, and nothing else of it", async (page) => {
  await drop(page, "private.csv", Buffer.from(",a,b,secret\nc,1,2,0\nd,3,4,0\n"));
  await page.getByText("How to read it").click();
  await page.getByLabel("--minimize").check();
  await page.getByLabel("--drop").fill("secret");
  await shown(page);
  await cell(page, 1, 2).fill("2.5");
  const other = await follow(page);
  assert.match(await shown(other), /^Value 2.5,/);
  assert.doesNotMatch(other.url(), /secret|private|data=/);
});

job("a link to a pasted log holds its results, and no other column", async (page) => {
  await page.fill("#text", `winner,loser,email\n${"Ann,Bo,a@secret\nBo,Cy,b@secret\nCy,Ann,c@secret\nAnn,Cy,a@secret\n".repeat(9)}`);
  const board = await shown(page, "#details table"), other = await follow(page);
  assert.match(board, /95% interval/);
  assert.equal(await shown(other, "#details table"), board);
  assert.doesNotMatch(other.url(), /secret|email/);
});

job("a field and limits change the answer, go into a link, and end with their game", async (page) => {
  await page.fill("#text", penalty);
  await page.getByRole("switch", { name: "Exact fractions" }).check();
  await page.getByText("A field and limits").click();
  await page.evaluate(() => navigator.clipboard.writeText("Left\t3\nRight\t1\n"));
  await page.getByLabel("--against").press("ControlOrMeta+V");
  assert.match(await shown(page), /^Value 3.25,/);
  assert.ok(await page.getByRole("switch", { name: "Exact fractions" }).isDisabled());
  await page.getByLabel("--against").clear();
  await page.getByLabel("--constrain-row").fill("Left >= 50%");
  assert.match(await shown(await follow(page), "#details"), /Binds the row player.*Left >= 50%\s+-1/s);
  await press(page, "Rock, paper, scissors");
  assert.match(await shown(page), /Exactly 0/);
});

job("a field stays under the fingers while it is half typed", async (page) => {
  await page.fill("#text", penalty);
  await page.getByText("A field and limits").click();
  await page.getByLabel("--against").fill("Left");
  await page.getByLabel("--trust").focus();
  for (const key of "50%") {
    await page.keyboard.type(key);
    assert.match(await shown(page, "#table"), /Right/);
  }
  assert.match(await shown(page), /^Value 2.5,/);
  await page.getByLabel("--entropy").fill("x");
  await page.locator("#text").press("ControlOrMeta+End");
  await page.keyboard.type("Centre");
  assert.match(await shown(page), /--entropy cannot be/);
  assert.ok(await page.getByLabel("--entropy").isVisible());
});

job("a link has no name or comment of a tree's file, and no field that is out of sight", async (page) => {
  await drop(page, "secret.efg", Buffer.from(String(saddle("", "generate", "kuhn")).replace("Kuhn poker", "secret").replace('""', '"secret"')));
  const tree = await follow(page);
  assert.match(await shown(tree), /^Value -0.0555/);
  assert.match(tree.url(), /#view=solve&text=EFG(?!.*secret)/);
  await press(page, "Penalty kick");
  await page.getByText("A field and limits").click();
  await page.getByLabel("--against").fill("secret=3");
  await press(page, "Watch learning");
  assert.doesNotMatch((await follow(page)).url(), /secret/);
});

job("cells take a pasted block, Escape and undo take back one change, and leaving asks first", async (page) => {
  const payoffs = async () => (await shown(page), (await page.locator("#table tbody td").allInnerTexts()).join(" "));
  await page.fill("#text", "1 2 3\n4 5 6");
  await cell(page, 1, 2).click();
  await page.evaluate(() => navigator.clipboard.writeText("7\t8\r\n9\t0\r\n"));
  await page.keyboard.press("ControlOrMeta+V");
  assert.equal(await payoffs(), "1 7 8 4 9 0");
  for (const key of ["ArrowDown", "3", "Escape"]) await page.keyboard.press(key);
  assert.equal(await payoffs(), "1 7 8 4 9 0");
  await page.keyboard.press("ControlOrMeta+V");
  await page.getByText("do not fit from here").waitFor();
  assert.equal(await payoffs(), "1 7 8 4 9 0");
  await page.keyboard.press("ControlOrMeta+z");
  assert.equal(await payoffs(), "1 2 3 4 5 6");
  const [dialog] = await Promise.all([page.waitForEvent("dialog"), page.evaluate(() => void setTimeout(() => location.reload()))]);
  assert.equal(dialog.type(), "beforeunload");
  await dialog.dismiss();
  assert.equal(await payoffs(), "1 2 3 4 5 6");
});

job("a long solve shows its progress, and stops with its bounds so far", async (page) => {
  await drop(page, "long.efg", saddle("", "generate", "leduc", "--size", "13"));
  await page.locator("#progress", { hasText: /round \d+, gap/ }).waitFor();
  await press(page, "Stop");
  assert.match(await shown(page), /^Value between .*not solved \(interrupted\)/s);
  await press(page, "Start again");
  await page.locator("#working").waitFor();
  await press(page, "Penalty kick");
  assert.match(await shown(page), /^Value 1.75,/);
});

job("a long comparison can be stopped", async (page) => {
  await page.fill("#text", chart(60));
  await press(page, "Watch learning");
  await page.getByLabel("Rounds").selectOption("1000000");
  await page.locator("#progress", { hasText: /round \d+ of 1000000/ }).waitFor();
  await press(page, "Stop");
  assert.match(await shown(page), /stopped before round 1000000/);
});

job("no view is wider than a phone", async (page) => {
  await press(page, "Match log");
  for (const view of ["Leaderboard", "Solve", "Watch learning"]) {
    await page.getByRole("button", { name: view }).tap();
    await shown(page);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, view);
  }
}, { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true, colorScheme: "dark" });

job("a static host is asked for the page alone, and the policy allows no more", async (page) => {
  /** @type {(string | undefined)[]} */
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    response.setHeader("Content-Type", "text/html").end(readFileSync(PAGE));
  }).listen(0, "127.0.0.1");
  try {
    await once(server, "listening");
    await page.goto(`http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/saddle.html#text=4,1%0A1,2&end`);
    assert.match(await shown(page), /^Value 1.75,/);
    assert.deepEqual(asked, ["/saddle.html"]);
    assert.match((await page.locator("[http-equiv=Content-Security-Policy]").getAttribute("content")) ?? "", /^default-src 'none'; (?!.*(connect-src|'unsafe|http))/);
  } finally {
    server.close();
  }
}, { offline: false });
