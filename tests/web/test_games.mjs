// The gallery, and each of its games under each kind of input.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { assertAllDiffer, assertVerifies, build, keel, newGame, phone, playEach } from "./browser.mjs";

// A level, the seconds before it obeys, and keys that do something there.
const games = {
    racer: ["bay", 3, ["ArrowUp", "ArrowRight"]],
    platformer: ["downs", 1, ["ArrowRight", "Space"]],
    labyrinth: ["hollow", 1, ["ArrowRight", "ArrowDown"]],
    porpoise: ["cove", 0.5, ["ArrowDown", "Space"]],
    summoner: ["cellar", 1, ["KeyD", "KeyZ"]],
};
const pathOf = (name) => `site/${name}/index.html?level=${games[name][0]}&seed=7`;

test("the gallery pictures every built-in game, and leads to it", async (t) => {
    const game = await newGame(t, { viewport: { width: 1320, height: 1080 } });
    await game.go("site/racer/index.html");
    await game.page.goto(new URL("../index.html", game.page.url()).href);
    const cards = await game.page.$$eval(".game", (all) => all.map((card) => [card.id, card.children[0].naturalWidth]));
    assert.deepEqual(cards.map(([id]) => id).sort(), keel("list").match(/^\w+/gm).sort());
    assert.deepEqual(cards.map(([id]) => id).sort(), Object.keys(games).sort());
    assert.ok(cards.every(([, width]) => width >= 400));
    await game.screenshot("gallery");
    await game.page.click("text=Tallow");
    await game.reach("title");
    assert.equal(await game.page.title(), "Tallow");
});

test("the racer is under 400 KB compressed", () => {
    const folder = join(build, "site/racer");
    const files = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
    const bytes = Buffer.concat(files.filter((path) => statSync(path).isFile()).map((path) => readFileSync(path)));
    const size = gzipSync(bytes).length;
    assert.ok(size > 50000 && size < 400000, `it takes ${size} bytes`);
});

for (const [name, [level, lead, keys]] of Object.entries(games)) {
    test(`${name} starts from its title, obeys keys, and swaps replays with the desktop`, async (t) => {
        const game = await newGame(t);
        const holding = (held) => () => game.wait(lead).then(() => game.hold(held, 1));
        const [idle, unbound, played] = await playEach(game, pathOf(name), [[], ["KeyP"], keys].map(holding));
        assert.deepEqual(unbound, idle);
        assertAllDiffer([idle, played]);
        await game.screenshot(name);

        await game.go(`site/${name}/index.html`);
        await game.wait(0.5);
        await game.screenshot(`${name}-title`);
        for (let presses = 0; (await game.mode()) === "title" && presses < 6; presses++) {
            await game.press("Enter");
        }
        assert.equal(await game.mode(), "play");

        keel("sim", name, "--level", level, "--seed", "3", "--record", `${name}.replay`);
        await assertVerifies(game, `${name}.replay`);
    });
}

test("the labyrinth plays by touch on a phone", async (t) => {
    const game = await newGame(t, phone);
    await game.go("site/labyrinth/index.html");
    await game.wait(0.5);
    await game.screenshot("labyrinth-phone-title");
    assert.ok((await game.frame.locator("canvas").boundingBox()).width >= phone.viewport.width - 1);
    for (let taps = 0; (await game.mode()) === "title" && taps < 3; taps++) {
        await game.touch([["text=OK"]], 0.1);
        await game.wait();
    }
    assert.equal(await game.mode(), "play");

    const touching = (fingers, picture) => () => game.wait(1).then(() => game.touch(fingers, 1, picture));
    const ways = [
        () => game.wait(2),
        touching([["canvas", 0.3, 0.8]]),
        touching([[".stick", 0.95, 0.5]]),
        touching([[".stick", 0.95, 0.5], ["text=Dash"]], "labyrinth-phone"),
    ];
    assertAllDiffer(await playEach(game, pathOf("labyrinth"), ways));
    await game.page.tap("#pause");
    await game.waitFor("menu");
    await game.wait();
    await game.touch([["canvas", 0.5, 0.48]], 0.1); // Resume
    await game.wait();
    assert.equal(await game.mode(), "play");
});

test("each game's touch controls fit a phone on its side, and do what its keys do", async (t) => {
    const game = await newGame(t, { ...phone, viewport: { width: 844, height: 390 } });
    const labels = {};
    for (const [name, [, lead]] of Object.entries(games)) {
        await game.go(pathOf(name));
        await game.wait(lead);
        labels[name] = await game.frame.locator(".button").allTextContents();
        for (const control of await game.frame.locator(".button, .stick").all()) {
            const { x, y, width, height } = await control.boundingBox();
            assert.ok(x >= 0 && y >= 0 && x + width <= 844 && y + height <= 390 && Math.min(width, height) >= 44);
        }
        await game.touch([[".stick", 0.95], [".button >> nth=0"]], 1, `${name}-phone-side`);
    }
    assert.deepEqual(labels, {
        racer: ["Throttle", "Brake"],
        platformer: ["Jump", "Dash"],
        labyrinth: ["Dash", "Map"],
        porpoise: ["Dash"],
        summoner: ["Summon", "Next", "Recall"],
    });
    const [touched, typed] = await playEach(game, pathOf("platformer"), [
        () => game.wait(1).then(() => game.touch([[".stick", 0.95], ["text=Jump"]], 1)),
        () => game.wait(1).then(() => game.hold(["ArrowRight", "Space"], 1)),
    ]);
    assert.equal(touched.hash, typed.hash);
});

test("a gamepad does what the keys do, and Start pauses", async (t) => {
    const script = () => {
        const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
        window.pad = { index: 1, mapping: "standard", axes: [0, 0, 0, 0], buttons };
        navigator.getGamepads = () => [null, window.pad];
    };
    const game = await newGame(t, { script });
    const push = (across, button) =>
        game.frame.evaluate(
            ([across, button]) => {
                window.pad.axes[0] = across;
                window.pad.buttons[button] = { pressed: true, value: 1 };
            },
            [across, button],
        );
    const [typed, pushed] = await playEach(game, pathOf("racer"), [
        () => game.hold(["ArrowLeft", "ArrowUp"], 4),
        () => push(-1, 7).then(() => game.wait(4)),
    ]);
    assert.equal(pushed.hash, typed.hash);
    await push(0, 9);
    await game.wait();
    assert.equal(await game.mode(), "menu");
});
