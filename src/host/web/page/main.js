// Unpacks the game and wires the page to it. `keel export web` joins this folder's modules into one script, less their
// import lines, so each import stays on one line and no two modules share a name.
import { Display } from "./display.js";
import { listenToKeyboard } from "./keyboard.js";
import { Player } from "./player.js";
import { listenToPointer } from "./pointer.js";
import { fromBase64 } from "./shelves.js";
import { followFinger } from "./touch.js";

const NOTICE_MILLISECONDS = 10000;
const POINTING_MILLISECONDS = 2500;
const TOOLBAR_REACH = 16; // CSS pixels from the top, since a mouse that steers should not summon it

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} text */
function notify(text) {
    const notice = byId("notice");
    notice.textContent = text;
    notice.getAnimations().forEach((animation) => animation.cancel());
    notice.animate({ opacity: [1, 1, 0], offset: [0, 0.95] }, NOTICE_MILLISECONDS);
}

/** @param {string} text */
function showCurtain(text) {
    document.body.dataset.mode = "stopped";
    byId("reason").textContent = text;
    byId("again").focus();
}

/** @returns {Promise<Map<string, Uint8Array<ArrayBuffer>>>} The files that the export packed into the page. */
async function unpackFiles() {
    const files = new Map();
    for (const element of document.querySelectorAll("script[data-file]")) {
        const packed = new Blob([fromBase64(element.textContent ?? "")]).stream();
        const bytes = await new Response(packed.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
        files.set(element.getAttribute("data-file"), new Uint8Array(bytes));
        element.remove();
    }
    return files;
}

/** @param {Player} player */
function wireToolbar(player) {
    /** @param {string} key */
    const tap = (key) => {
        player.machine?.feed("down", key);
        player.machine?.feed("up", key);
    };
    const chooser = /** @type {HTMLInputElement} */ (byId("chooser"));
    const tools = {
        pause: () => tap("escape"),
        console: () => tap("tilde"),
        leave: () => player.machine?.command("quit"),
        save: () => player.saveReplay(),
        open: () => chooser.click(),
        fullscreen: () => player.machine?.command("toggle display.fullscreen"),
        again: () => player.play(new URLSearchParams()),
    };
    for (const [id, use] of Object.entries(tools)) {
        byId(id).addEventListener("click", () => {
            byId(id).blur(); // or the game's Space and Enter would press it again
            use();
        });
    }
    byId("fullscreen").hidden = !document.fullscreenEnabled;
    followFinger(byId("rewind"), (event) => player.machine?.feed(event ? "down" : "up", "backspace"));

    chooser.addEventListener("change", () => {
        [...(chooser.files ?? [])].forEach((file) => player.open(file));
        chooser.value = "";
    });
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
        event.preventDefault();
        [...(event.dataTransfer?.files ?? [])].slice(0, 1).forEach((file) => player.open(file));
    });

    // A phone shows its keyboard only for a real text field.
    const line = /** @type {HTMLInputElement} */ (byId("line"));
    line.addEventListener("keydown", (event) => {
        if (event.key === "Enter") {
            player.machine?.type(line.value);
            tap("enter");
            line.value = "";
        }
    });
}

/** Touch controls show for whoever last used a finger, and a toolbar over the picture while the mouse moves. */
function followHands() {
    const { classList } = document.body;
    let resting = 0;
    classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
    addEventListener("pointerdown", (event) => classList.toggle("touch", event.pointerType !== "mouse"), true);
    addEventListener("keydown", (event) => event.target === document.body && classList.remove("touch"));
    addEventListener("mousemove", (event) => {
        classList.toggle("pointing", document.body.dataset.mode !== "play" || event.clientY < TOOLBAR_REACH);
        clearTimeout(resting);
        resting = window.setTimeout(() => classList.remove("pointing"), POINTING_MILLISECONDS);
    });
}

async function start() {
    const name = document.body.dataset.game ?? "";
    const display = new Display(/** @type {HTMLCanvasElement} */ (byId("picture")));
    followHands();
    const files = await unpackFiles();
    const module = await WebAssembly.compile(files.get("game.wasm") ?? new Uint8Array());
    const player = new Player(name, module, files, { display, touchRoot: byId("touch"), notify, stop: showCurtain });

    listenToKeyboard(() => player.machine);
    listenToPointer(() => player.machine, display, byId("surface"));
    wireToolbar(player);
    addEventListener("blur", () => player.leave());
    addEventListener("pagehide", () => player.leave());
    document.addEventListener("visibilitychange", () => document.hidden && player.leave());
    await player.play(new URLSearchParams(location.search));
}

start().catch((error) => {
    showCurtain(`This browser cannot run the game: ${error.message}`);
    byId("again").hidden = true;
});
