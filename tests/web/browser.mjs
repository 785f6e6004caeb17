// What the browser tests share: Chromium, a server on loopback for the build folder, and a game as a player has it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFile } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const build = join(root, "build");
export const work = join(build, "browser");
export const installed = join(build, "browser-keel");
const command = join(installed, "bin/keel");
const PATIENCE = 300000; // milliseconds; it only ends a test that would hang
export const phone = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };

export function run(program, ...words) {
    const { status, stdout, stderr, error } = spawnSync(program, words, { cwd: work, encoding: "utf8" });
    assert.ok(status === 0, `${[program, ...words].join(" ")}: ${error ?? stdout + stderr}`);
    return stdout;
}

export const keel = (...words) => run(command, ...words);

const server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    readFile(join(build, decodeURI(pathname)), (error, bytes) => {
        response.writeHead(error ? 404 : 200, { "content-type": extname(pathname) === ".png" ? "image/png" : "text/html" });
        response.end(bytes);
    });
});
await once(server.listen(0, "127.0.0.1"), "listening");
const origin = `http://127.0.0.1:${server.address().port}/`;

const executablePath = process.env.PATH.split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
    .find(existsSync);
assert.ok(executablePath, "there is no chromium on PATH");
const browser = await chromium.launch({
    executablePath,
    timeout: PATIENCE,
    args: ["--disable-gpu", "--disable-quic", "--autoplay-policy=document-user-activation-required"],
});
after(async () => {
    await browser.close();
    server.close();
});

// Runs in the page. Frames come only when a test asks, so that a run is the same on a machine of any speed.
function holdFrames() {
    let now = 0;
    const waiting = [];
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    window.advance = (frames, milliseconds) => {
        for (let i = 0; i < frames; i++) {
            now += milliseconds;
            waiting.splice(0).forEach((callback) => callback(now));
        }
    };
}

class Game {
    problems = [];

    constructor(page) {
        this.page = page;
        this.frame = page.mainFrame();
        page.on("pageerror", (error) => this.problems.push(error.message));
        page.on("console", (line) => ["error", "warning"].includes(line.type()) && this.problems.push(line.text()));
        page.on("requestfailed", (request) => this.problems.push(`${request.url()} failed`));
    }

    async go(path) {
        await this.page.goto(new URL(path, origin).href);
        await this.loaded();
    }

    async loaded() {
        await this.frame.waitForSelector("body[data-game]:not([data-mode=loading])", { state: "attached" });
    }

    async reach(mode) {
        await this.frame.waitForSelector(`body[data-mode=${mode}]`, { state: "attached" });
    }

    // For what the browser delivers in its own time, such as a tap's click or a change of focus: frames pass until then.
    async waitFor(mode) {
        const advanceTo = (mode) => {
            window.advance(1, 50);
            return document.body.dataset.mode === mode;
        };
        await this.frame.waitForFunction(advanceTo, mode, { polling: 20 });
    }

    // A sandboxed frame has a process of its own, and clicks miss it until that has drawn.
    async focusByClicking(x, y) {
        await this.frame.evaluate(() => addEventListener("mouseup", () => (window.clicked = true)));
        const deadline = Date.now() + PATIENCE;
        while (!(await this.frame.evaluate(() => window.clicked && document.hasFocus()))) {
            assert.ok(Date.now() < deadline, "a click does not give the game the focus");
            await this.page.mouse.click(x, y);
        }
    }

    mode() {
        return this.frame.getAttribute("body", "data-mode");
    }

    // Twenty frames a second, which is three ticks each.
    wait(seconds = 0.1) {
        return this.frame.evaluate((frames) => window.advance(frames, 50), Math.round(seconds * 20));
    }

    async press(...keys) {
        for (const key of keys) {
            await this.page.keyboard.press(key);
            await this.wait();
        }
    }

    async hold(keys, seconds) {
        for (const key of keys) {
            await this.page.keyboard.down(key);
        }
        await this.wait(seconds);
        for (const key of keys) {
            await this.page.keyboard.up(key);
        }
    }

    // Each finger is a selector, and fractions across and down its box.
    async touch(fingers, seconds, picture) {
        this.devtools ??= await this.page.context().newCDPSession(this.page);
        const touchPoints = [];
        for (const [selector, across = 0.5, down = 0.5] of fingers) {
            assert.ok(await this.frame.isVisible(selector), `${selector} is hidden`);
            const box = await this.frame.locator(selector).boundingBox();
            touchPoints.push({ id: touchPoints.length, x: box.x + across * box.width, y: box.y + down * box.height });
        }
        await this.devtools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
        await this.wait(seconds);
        if (picture) {
            await this.screenshot(picture);
        }
        await this.devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    }

    async command(line) {
        await this.press("Backquote");
        await this.page.keyboard.type(line);
        await this.press("Enter", "Backquote");
    }

    async picture() {
        const png = await this.frame.evaluate(() => document.querySelector("canvas").toDataURL());
        return createHash("sha1").update(png).digest("hex");
    }

    colors() {
        return this.frame.evaluate(() => {
            const canvas = document.querySelector("canvas");
            const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
            copy.drawImage(canvas, 0, 0);
            return new Set(new Uint32Array(copy.getImageData(0, 0, canvas.width, canvas.height).data.buffer)).size;
        });
    }

    screenshot(name) {
        return this.page.screenshot({ path: join(work, `${name}.png`), scale: "css" });
    }

    async download(action) {
        const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
        const path = join(mkdtempSync(join(work, "download-")), download.suggestedFilename());
        await download.saveAs(path);
        return path;
    }

    // The run so far, as the desktop's `program` finds it when it verifies the page's replay.
    async verifiedRun(program = command) {
        const path = await this.download(() => this.frame.dispatchEvent("#save", "click"));
        const [, ticks, hash] = run(program, "replay", path, "--verify").match(/ (\d+) ticks, .* hash (\w+)/);
        return { ticks: Number(ticks), hash };
    }

    // Returns what the page says of the file.
    async open(name) {
        await this.frame.evaluate(() => document.getElementById("notice").replaceChildren());
        await this.frame.setInputFiles("#chooser", join(work, name));
        return this.frame.locator("#notice", { hasText: name }).textContent();
    }
}

// A browser of the test's own, with empty storage. The test fails if the page reports any problem.
export async function newGame(test, { realTime, script, ...options } = {}) {
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
    context.setDefaultTimeout(PATIENCE);
    for (const setUp of [!realTime && holdFrames, script].filter(Boolean)) {
        await context.addInitScript(setUp);
    }
    const game = new Game(await context.newPage());
    test.after(async () => {
        await context.close();
        assert.deepEqual(game.problems, []);
    });
    return game;
}

// Opens `path` afresh for each way of playing, and gives what came of each. They must take the same time.
export async function playEach(game, path, ways, program) {
    const results = [];
    for (const way of ways) {
        await game.go(path);
        await way();
        results.push({ picture: await game.picture(), ...(await game.verifiedRun(program)) });
    }
    assert.ok(results[0].ticks > 0);
    assert.deepEqual(new Set(results.map(({ ticks }) => ticks)), new Set([results[0].ticks]));
    return results;
}

export function assertAllDiffer(results) {
    assert.equal(new Set(results.map(({ hash }) => hash)).size, results.length, "an input did not reach the state");
    assert.equal(new Set(results.map(({ picture }) => picture)).size, results.length, "an input did not show");
}

// The page must say of a replay just what the desktop does.
export async function assertVerifies(game, name, program = command) {
    const desktop = run(program, "replay", name, "--verify").trim();
    assert.match(desktop, /verifies: .* hash [0-9a-f]{16}$/);
    assert.equal(await game.open(name), desktop);
    await game.reach("replay");
}
