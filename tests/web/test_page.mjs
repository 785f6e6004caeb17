// What the page does for any game.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertVerifies, build, keel, newGame, phone, work } from "./browser.mjs";

const race = "site/racer/index.html?level=bay&seed=7";

test("each game pixel is a whole square of screen pixels", async (t) => {
    for (const [deviceScaleFactor, scale] of [[1, 2], [1.25, 3]]) {
        const game = await newGame(t, { viewport: { width: 1100, height: 700 }, deviceScaleFactor });
        await game.go(race);
        await game.wait();
        const png = await game.page.screenshot();
        const box = await game.frame.locator("canvas").boundingBox();
        assert.equal(Math.round(box.width * deviceScaleFactor), 400 * scale);
        const wrong = await game.frame.evaluate(
            async ([png, left, top, scale]) => {
                const pixelsOf = (image, x, y, zoom) => {
                    const copy = new OffscreenCanvas(400 * zoom, 240 * zoom).getContext("2d");
                    copy.drawImage(image, -x, -y);
                    return new Uint32Array(copy.getImageData(0, 0, 400 * zoom, 240 * zoom).data.buffer);
                };
                const shot = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
                const [drawn, width] = [pixelsOf(document.querySelector("canvas"), 0, 0, 1), 400 * scale];
                const differs = (color, i) =>
                    color !== drawn[Math.floor(i / width / scale) * 400 + Math.floor((i % width) / scale)];
                return pixelsOf(shot, left, top, scale).filter(differs).length;
            },
            [png.toString("base64"), Math.round(box.x * deviceScaleFactor), Math.round(box.y * deviceScaleFactor), scale],
        );
        assert.equal(wrong, 0);
    }
});

test("sound begins at the first gesture, in real time", async (t) => {
    const script = () => {
        window.loudest = 0;
        const start = AudioBufferSourceNode.prototype.start;
        AudioBufferSourceNode.prototype.start = function (when) {
            window.loudest = Math.max(window.loudest, ...this.buffer.getChannelData(0));
            start.call(this, when);
        };
        window.AudioContext = class extends AudioContext {
            constructor(options) {
                window.sound = super(options);
            }
        };
    };
    const game = await newGame(t, { realTime: true, script });
    await game.go(race);
    assert.equal(await game.frame.evaluate(() => typeof window.sound), "undefined");
    await game.page.keyboard.down("ArrowUp");
    await game.frame.waitForFunction(() => window.sound?.state === "running" && window.loudest > 0.02);
});

test("a setting made at the console survives a reload, and a damaged save is set aside", async (t) => {
    const game = await newGame(t);
    const colorsAfterReload = async () => {
        await game.go(race);
        await game.wait();
        return game.colors();
    };
    assert.equal(await colorsAfterReload(), 2);
    await game.command("display.mono off");
    assert.ok((await colorsAfterReload()) > 10);

    await game.frame.evaluate(() => localStorage.setItem("keel/racer/settings.sav", "not base64!"));
    assert.equal(await colorsAfterReload(), 2);
    assert.match(game.problems.pop(), /settings\.sav/);
    assert.ok(await game.frame.evaluate(() => Object.values(localStorage).includes(btoa("not base64!"))));
});

test("it plays in a sandboxed frame that has no storage, and says so", async (t) => {
    writeFileSync(
        join(work, "frame.html"),
        `<link rel=icon href=data:,><iframe sandbox=allow-scripts width=800 height=480 src="../${race}"></iframe>`,
    );
    const game = await newGame(t);
    await game.go(race);
    await game.page.goto(new URL("/browser/frame.html", game.page.url()).href);
    game.frame = game.page.frames()[1];
    await game.reach("play");
    assert.match(await game.frame.textContent("#notice"), /refuses storage/);
    await game.focusByClicking(400, 300);
    await game.command("display.mono off");
    await game.wait(1.5);
    assert.ok((await game.colors()) > 10);
    await game.screenshot("frame");

    assert.equal(await game.mode(), "play");
    await game.page.mouse.click(1000, 700);
    await game.waitFor("menu"); // a click outside the frame pauses
});

test("it plays from a file, with no server", async (t) => {
    const game = await newGame(t);
    await game.go(pathToFileURL(join(build, "site/summoner/index.html")).href);
    await game.wait();
    assert.equal(await game.mode(), "title");
    assert.ok((await game.colors()) > 10);
});

test("losing the focus stops time, and Backspace rewinds", async (t) => {
    const game = await newGame(t);
    await game.go(race);
    await game.wait(2);
    await game.frame.evaluate(() => dispatchEvent(new Event("blur")));
    const left = await game.verifiedRun();
    await game.wait(1);
    assert.deepEqual(await game.verifiedRun(), left);
    await game.screenshot("paused");
    await game.press("Escape");
    await game.hold(["Backspace"], 0.5);
    assert.ok((await game.verifiedRun()).ticks < left.ticks);
});

test("the console writes files to the downloads, and runs a config file that is opened", async (t) => {
    const game = await newGame(t);
    await game.go(race);
    writeFileSync(join(work, "my settings.cfg"), "\ufeffrace.rivals = 4\r\n");
    assert.match(await game.open("my settings.cfg"), /console/);
    const saved = await game.download(() => game.command("save Mine.cfg"));
    assert.match(saved, /Mine\.cfg$/);
    assert.match(readFileSync(saved, "utf8"), /race\.rivals\W+4/);
});

test("a phone types at the console through a text field", async (t) => {
    const game = await newGame(t, phone);
    await game.go(race);
    await game.page.tap("#console");
    await game.waitFor("console");
    await game.page.fill("#line", "display.mono off");
    await game.press("Enter");
    await game.screenshot("console-phone");
    assert.ok((await game.colors()) > 10);
});

test("a bad replay is refused with the reason, and the run goes on", async (t) => {
    const game = await newGame(t);
    await game.go(race);
    await game.wait(1);
    const before = await game.verifiedRun();
    keel("shot", "racer", "--level", "bay", "--ticks", "300", "--out", "short.png", "--record", "short.replay");
    keel("shot", "summoner", "--ticks", "10", "--out", "other.png", "--record", "other.replay");
    const good = readFileSync(join(work, "short.replay"));
    const reseeded = Buffer.from(good);
    reseeded[good.indexOf("Sbay\0") + 5] ^= 2;
    writeFileSync(join(work, "reseeded.replay"), reseeded);
    writeFileSync(join(work, "<b>cut.replay"), good.subarray(0, 100));
    writeFileSync(join(work, "empty.replay"), "");

    assert.match(await game.open("reseeded.replay"), /differs at tick \d+/);
    assert.match(await game.open("other.replay"), /is of 'summoner', not 'racer'/);
    assert.doesNotMatch(await game.open("<b>cut.replay"), /verifies/);
    assert.match(await game.open("empty.replay"), /not a/);
    assert.deepEqual(await game.verifiedRun(), before);

    await assertVerifies(game, "short.replay");
    await game.wait(4);
    await game.screenshot("replay");
    await game.page.click("#leave");
    await game.wait();
    await game.reach("title");
});

test("an unknown level stops the game with the nearest name, and it can start again", async (t) => {
    const game = await newGame(t);
    await game.go("site/racer/index.html?level=baay");
    assert.match(await game.frame.textContent("#reason"), /baay.*bay/);
    await game.screenshot("stopped");
    await game.page.click("#again");
    await game.reach("title");
});
