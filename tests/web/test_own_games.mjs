// Games that a user wrote, exported with an installed Keel.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { assertAllDiffer, assertVerifies, installed, newGame, playEach, root, run, work } from "./browser.mjs";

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
