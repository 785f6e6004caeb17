// Prints the processor time of each game's frames in the browser, and its page's size: run scripts/site first.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { build, newGame } from "./browser.mjs";

const FRAMES = 600;
const levels = { racer: "bay", platformer: "downs", summoner: "choke", labyrinth: "hollow", porpoise: "regatta" };

test("frames", async (t) => {
    const game = await newGame(t);
    for (const [name, level] of Object.entries(levels)) {
        await game.go(`site/${name}/index.html?level=${level}&seed=1&autopilot`);
        const devtools = await game.page.context().newCDPSession(game.page);
        await devtools.send("Performance.enable");
        const seconds = async () =>
            (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime").value;
        const advance = (frames) => game.frame.evaluate((frames) => window.advance(frames, 1000 / 60), frames);
        await advance(300);
        const before = await seconds();
        await advance(FRAMES);
        const milliseconds = (((await seconds()) - before) * 1000) / FRAMES;
        const size = gzipSync(readFileSync(join(build, "site", name, "index.html"))).length;
        console.log(`${name.padEnd(12)} ${milliseconds.toFixed(1)} ms a frame, ${Math.round(size / 1000)} KB`);
    }
});
