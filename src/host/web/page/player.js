// Runs the game from frame to frame, and swaps it for a replay and back.
import { Gamepads } from "./gamepads.js";
import { Machine, Refusal } from "./machine.js";
import { LATEST_RUN, download, downloadShelf, memoryShelf, storageShelf } from "./shelves.js";
import { Speaker } from "./speaker.js";
import { TouchControls } from "./touch.js";

const LARGEST_FILE = 128 << 20;

/**
 * @typedef {object} Stage What the player needs of the page.
 * @property {import("./display.js").Display} display
 * @property {HTMLElement} touchRoot
 * @property {(text: string) => void} notify Shows a passing message.
 * @property {(text: string) => void} stop Covers the game with a message, and offers to start it again.
 */

export class Player {
    #name;
    #module;
    #stage;
    #shelves;
    #speaker = new Speaker();
    /** @type {Map<string, Uint8Array>} What the console has written, and the player has opened. */
    #files = new Map();
    /** @type {{machine: Machine, gamepads: Gamepads, touch: TouchControls, isReplay: boolean} | undefined} */
    #run;
    #wantedFullscreen = false;
    #lastTime = NaN;

    /**
     * @param {string} name The game's.
     * @param {WebAssembly.Module} module
     * @param {Map<string, Uint8Array>} pageFiles
     * @param {Stage} stage
     */
    constructor(name, module, pageFiles, stage) {
        this.#name = name;
        this.#module = module;
        this.#stage = stage;
        const saves = storageShelf(name);
        if (!saves) {
            stage.notify("This browser refuses storage here, so progress lasts only until the page is closed.");
        }
        this.#shelves = [saves ?? memoryShelf(), downloadShelf(this.#files), memoryShelf(pageFiles)];

        /** @param {number} time */
        const onFrame = (time) => {
            requestAnimationFrame(onFrame);
            try {
                this.#frame(time - this.#lastTime || 0);
            } catch (error) {
                this.#crash(error);
            }
            this.#lastTime = time;
        };
        requestAnimationFrame(onFrame);
        document.addEventListener("fullscreenchange", () => this.#tellFullscreen());
    }

    get machine() {
        return this.#run?.machine;
    }

    /** @param {URLSearchParams} query */
    async play(query) {
        try {
            const machine = await Machine.boot(this.#module, this.#shelves);
            machine.play(query);
            this.#adopt(machine, false);
        } catch (error) {
            this.#crash(error);
        }
    }

    /**
     * Watches a replay, or runs a config file. A bad one leaves the game as it was.
     * @param {File} file
     */
    async open(file) {
        this.leave();
        try {
            if (file.size > LARGEST_FILE) {
                throw new Refusal(`it is over ${LARGEST_FILE >> 20} MB long`);
            }
            const bytes = new Uint8Array(await file.arrayBuffer());
            if (/\.cfg$/i.test(file.name)) {
                const name = file.name.replace(/[^\w.-]/g, "_");
                this.#files.set(name, bytes);
                this.machine?.command(`exec ${name}`);
                this.#stage.notify(`${file.name} goes to the console: exec ${name}`);
                return;
            }
            const machine = await Machine.boot(this.#module, this.#shelves);
            const verdict = machine.watch(bytes);
            this.#adopt(machine, true);
            this.#stage.notify(`${file.name}${verdict.startsWith("verifies") ? "" : ":"} ${verdict}`);
        } catch (error) {
            this.#stage.notify(`${file.name}: ${error instanceof Error ? error.message : error}`);
        }
    }

    saveReplay() {
        this.machine?.store();
        const replay = this.#files.get(LATEST_RUN);
        if (replay) {
            download(`${this.#name}.replay`, replay);
        } else {
            this.#stage.notify("There is no run to save yet.");
        }
    }

    /** For when the player looks away, and may not come back. */
    leave() {
        this.machine?.feed("blur");
        this.machine?.pause();
        this.machine?.store();
    }

    /**
     * @param {Machine} machine
     * @param {boolean} isReplay
     */
    #adopt(machine, isReplay) {
        const touch = new TouchControls(machine, this.#stage.touchRoot);
        this.#run = { machine, touch, gamepads: new Gamepads(machine), isReplay };
        this.#wantedFullscreen = machine.wantsFullscreen;
        document.body.classList.toggle("watching", isReplay);
        this.#lastTime = NaN;
        this.#tellFullscreen();
        this.#showMode();
        touch.refresh();
    }

    /** @param {number} milliseconds */
    #frame(milliseconds) {
        if (!this.#run) {
            return;
        }
        const { machine, gamepads, isReplay } = this.#run;
        const { display } = this.#stage;
        gamepads.poll();
        display.show(machine.frame(milliseconds, display.width, display.height));
        this.#speaker.play(machine, milliseconds);
        this.#followFullscreen(machine.wantsFullscreen);
        this.#showMode();
        if (machine.mode === "quit") {
            machine.store();
            this.#run = undefined;
            if (isReplay) {
                this.play(new URLSearchParams());
            } else {
                this.#followFullscreen(false);
                this.#stage.stop("");
            }
        }
    }

    #showMode() {
        const mode = this.machine?.mode;
        if (mode !== document.body.dataset.mode) {
            document.body.dataset.mode = mode;
            this.#run?.touch.refresh();
        }
    }

    /** @param {boolean} wanted By the game's own setting. */
    #followFullscreen(wanted) {
        if (wanted !== this.#wantedFullscreen && wanted !== Boolean(document.fullscreenElement)) {
            const change = wanted ? document.documentElement.requestFullscreen?.() : document.exitFullscreen();
            (change ?? Promise.reject()).catch(() => this.#tellFullscreen());
        }
        this.#wantedFullscreen = wanted;
    }

    /** The browser has the last word, so the game's setting follows it. */
    #tellFullscreen() {
        if (this.machine && this.machine.wantsFullscreen !== Boolean(document.fullscreenElement)) {
            this.machine.command("toggle display.fullscreen");
        }
    }

    /** @param {unknown} error */
    #crash(error) {
        this.#run = undefined;
        this.#stage.stop(`The game stopped: ${error instanceof Error ? error.message : error}`);
        if (!(error instanceof Refusal)) {
            reportError(error);
        }
    }
}
