// Games that a user wrote, exported with an installed Keel.
import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertAllDiffer, assertVerifies, installed, keel, newGame, playEach, root, run, work } from "./browser.mjs";

const thrower = join(root, "tests/web/thrower");

test("a game in C is exported by CMake, and its title stays text", async (t) => {
    run("cmake", "-GNinja", "-S", join(root, "tests/web/own_game"), "-B", "own game", `-DCMAKE_PREFIX_PATH=${installed}`);
    run("cmake", "--build", "own game", "--target", "slide_web");
    const program = join(work, "own game/slide");

    const game = await newGame(t);
    const printed = game.page.waitForEvent("console", (line) => line.text().includes("100% ready"));
    const holding = (keys) => () => game.press("Enter").then(() => game.hold(keys, 1));
    const path = "browser/own game/web/index.html?seed=1";
    assertAllDiffer(await playEach(game, path, [holding([]), holding(["ArrowRight"])], program));
    await printed;

    const title = '</title><img src=x> "Sl\u00efde" &amp; {{script}}';
    assert.equal(await game.page.title(), title);
    assert.equal(await game.frame.textContent("h1"), title);
    assert.equal(await game.frame.getAttribute("[name=description]", "content"), '"><script>throw 1</script>');
    assert.equal(await game.frame.locator("img").count(), 0);
    await game.screenshot("own-game");

    run(program, "shot", "--ticks", "500", "--out", "slide.png", "--record", "slide.replay");
    await assertVerifies(game, "slide.replay", program);
});

test("the Lua starter obeys keys, and swaps replays with the desktop", async (t) => {
    keel("new", "starter");
    keel("export", "web", "starter", "--out", "starter-web");
    assert.match(readFileSync(join(work, "starter-web/licenses/lua.txt"), "utf8"), /Lua\.org[^]*Permission is hereby/);

    const game = await newGame(t);
    const holding = (keys) => () => game.press("Enter").then(() => game.hold(keys, 1));
    const ways = [holding([]), holding(["ArrowRight", "Space"])];
    assertAllDiffer(await playEach(game, "browser/starter-web/index.html?seed=1", ways));
    await game.screenshot("lua");
    const before = await game.verifiedRun();
    await game.hold(["Backspace"], 0.2);
    assert.ok((await game.verifiedRun()).ticks < before.ticks);

    keel("sim", "starter", "--record", "starter.replay");
    await assertVerifies(game, "starter.replay");
});

test("Lua's errors are caught, yielded across and reported as on the desktop", async (t) => {
    cpSync(thrower, join(work, "thrower"), { recursive: true });
    keel("export", "web", "thrower", "--out", "thrower-web");
    keel("shot", "thrower", "--ticks", "600", "--out", "thrower.png", "--record", "thrower.replay");

    const game = await newGame(t);
    await game.go("browser/thrower-web/index.html");
    await game.press("Enter", "Space");
    await game.screenshot("lua-error");
    assert.match(game.problems.splice(0).join(), /main\.lua:\d+: pressed/);
    await assertVerifies(game, "thrower.replay");
});

test("a folder that is not Lua's source is refused", () => {
    assert.throws(() => keel("export", "web", thrower, "--out", "x", "--lua-source", "."), /not Lua's source/);
});
