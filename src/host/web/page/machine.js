// One instance of the game's WebAssembly module. ../web.h declares the other side of every call here.

/**
 * @typedef {object} Shelf A set of named files.
 * @property {(name: string) => Uint8Array | undefined} read
 * @property {(name: string, bytes: Uint8Array<ArrayBuffer>) => boolean} write False if there is no room.
 * @property {(name: string) => void} remove
 *
 * @typedef {"down" | "up" | "repeat" | "analog" | "pointer" | "plugged" | "unplugged" | "blur"} EventKind
 * @typedef {{device?: number, value?: number, x?: number, y?: number}} EventDetails
 * @typedef {{isAxis: boolean, label: string, sources: string[]}} Binding
 */

/** What the game itself refuses, in words for the player. */
export class Refusal extends Error {}

const LEAVING_MAIN = Symbol("leaving main");
const TEXT_ROOM = 1 << 16;

export class Machine {
    /** @type {Record<string, (...values: number[]) => number>} */
    #call = {};
    #memory = new WebAssembly.Memory({ initial: 0 });
    #text = 0;
    #printed = "";
    /** @type {Map<string, number>} */
    #controls = new Map();

    /**
     * @param {WebAssembly.Module} module
     * @param {Shelf[]} shelves In the order of keel_shelf.
     */
    static async boot(module, shelves) {
        const machine = new Machine();
        const imports = { page: machine.#pageImports(shelves), wasi_snapshot_preview1: machine.#systemImports() };
        const { exports } = await WebAssembly.instantiate(module, imports);
        machine.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
        machine.#call = /** @type {any} */ (exports);
        machine.#call._initialize();
        machine.#text = machine.#call.allocate(TEXT_ROOM);
        catching(LEAVING_MAIN, machine.#call.boot);
        return machine;
    }

    /** @param {Shelf[]} shelves */
    #pageImports(shelves) {
        /** @type {Record<string, (...values: number[]) => unknown>} */
        const imports = {
            fail: (message) => raise(new Refusal(this.#string(message))),
            leave_main: () => raise(LEAVING_MAIN),
            lua_throw: raise,
            lua_try: (handler, ...call) => catching(handler, () => this.#call.lua_attempt(...call)),
            milliseconds: () => performance.now(),
            log: (isProblem, text) => (isProblem ? console.warn : console.debug)("%s", this.#string(text)),
            read: (shelf, name, buffer, capacity) => {
                const bytes = shelves[shelf].read(this.#string(name));
                if (bytes && bytes.length <= capacity) {
                    this.#bytes(buffer, bytes.length).set(bytes);
                }
                return bytes?.length ?? -1;
            },
            write: (shelf, name, at, size) => shelves[shelf].write(this.#string(name), this.#bytes(at, size).slice()),
            rename: (shelf, from, to) => {
                const bytes = shelves[shelf].read(this.#string(from));
                const moved = bytes && shelves[shelf].write(this.#string(to), bytes.slice());
                if (moved) {
                    shelves[shelf].remove(this.#string(from));
                }
                return moved;
            },
        };
        return imports;
    }

    /** Enough of WASI for a game's own printf, getenv, time and exit. There are no files. */
    #systemImports() {
        const BAD_FILE = 8;
        const words = () => new DataView(this.#memory.buffer);
        /** @type {Record<string | symbol, (...values: number[]) => unknown>} */
        const imports = {
            proc_exit: (status) => raise(new Refusal(`the game exited with status ${status}`)),
            environ_get: () => 0,
            environ_sizes_get: (count, size) => {
                words().setUint32(count, 0);
                words().setUint32(size, 0);
                return 0;
            },
            clock_time_get: (_clock, _precision, time) => {
                words().setBigUint64(time, BigInt(Date.now()) * 1000000n, true);
                return 0;
            },
            fd_write: (_file, pieces, count, written) => {
                let total = 0;
                for (let at = pieces; at < pieces + 8 * count; at += 8) {
                    const size = words().getUint32(at + 4, true);
                    this.#printed += new TextDecoder().decode(this.#bytes(words().getUint32(at, true), size));
                    total += size;
                }
                const lines = this.#printed.split("\n");
                this.#printed = lines.pop() ?? "";
                lines.forEach((line) => console.log("%s", line));
                words().setUint32(written, total, true);
                return 0;
            },
        };
        return new Proxy(imports, { get: (known, name) => known[name] ?? (() => BAD_FILE) });
    }

    /**
     * Valid until the module's memory next grows.
     * @param {number} address
     * @param {number} [size]
     */
    #bytes(address, size) {
        return new Uint8Array(this.#memory.buffer, address >>> 0, size);
    }

    /** @param {number} address */
    #string(address) {
        const bytes = this.#bytes(address);
        return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
    }

    /**
     * Lends a string to the next call.
     * @param {string} text
     */
    #lend(text) {
        const room = this.#bytes(this.#text, TEXT_ROOM);
        room[new TextEncoder().encodeInto(text, room.subarray(0, -1)).written] = 0;
        return this.#text;
    }

    /**
     * Gives bytes to the module for good, followed by a zero.
     * @param {Uint8Array} bytes
     */
    #give(bytes) {
        const address = this.#call.allocate(bytes.length + 1);
        this.#bytes(address).set(bytes);
        return address;
    }

    /** @param {URLSearchParams} query */
    play(query) {
        const [level, seed] = ["level", "seed"].map((key) => this.#give(new TextEncoder().encode(query.get(key) ?? "")));
        this.#call.play(level, seed, Math.floor(Math.random() * 1e6), Number(query.has("autopilot")));
    }

    /**
     * @param {Uint8Array} replay
     * @returns {string} Whether it verifies, or where it differs.
     */
    watch(replay) {
        return this.#string(this.#call.watch(this.#give(replay), replay.length));
    }

    /**
     * @param {number} milliseconds Since the last frame.
     * @param {number} width
     * @param {number} height
     */
    frame(milliseconds, width, height) {
        const address = this.#call.frame(milliseconds) >>> 0;
        return new ImageData(new Uint8ClampedArray(this.#memory.buffer, address, width * height * 4), width, height);
    }

    /**
     * @param {number} frames
     * @returns {Int16Array} Left and right in turn.
     */
    sound(frames) {
        const address = this.#call.sound(frames) >>> 0;
        return new Int16Array(this.#memory.buffer, address, 2 * frames);
    }

    /**
     * @param {EventKind} kind
     * @param {string} [control] Its name in docs/input.md. An event of a control that Keel lacks is dropped.
     * @param {EventDetails} [details]
     */
    feed(kind, control, { device = 0, value = 0, x = 0, y = 0 } = {}) {
        const code = control ? this.code(control) : 0;
        if (code || !control) {
            this.#call.feed(this.#lend(kind), code, device, value, x, y);
        }
    }

    /**
     * @param {string} control
     * @returns {number} 0 if Keel has none of that name.
     */
    code(control) {
        const code = this.#controls.get(control) ?? this.#call.control(this.#lend(control));
        this.#controls.set(control, code);
        return code;
    }

    /** @param {string} text */
    type(text) {
        for (const character of text) {
            this.#call.type(this.#lend(character));
        }
    }

    /** @param {string} line For the console. */
    command(line) {
        this.#call.command(this.#lend(line));
    }

    /** @returns {Binding[]} The game's actions and axes, with the first player's controls. */
    bindings() {
        const bindings = [];
        for (let line; (line = this.#string(this.#call.binding(bindings.length))); ) {
            const [kind, label, controls] = line.split("\t");
            const sources = controls.split(" ").filter((source) => source && !source.includes(":"));
            bindings.push({ isAxis: kind === "axis", label, sources });
        }
        return bindings;
    }

    /** @returns {string} "title", "play", "replay", "menu", "console" or "quit". */
    get mode() {
        return this.#string(this.#call.mode());
    }

    get wantsFullscreen() {
        return this.#call.fullscreen() !== 0;
    }

    /** @param {number} device */
    rumble(device) {
        return this.#call.rumble(device);
    }

    pause() {
        this.#call.pause();
    }

    /** Writes the saves and the run so far to their shelves. */
    store() {
        this.#call.store();
        this.#call.record();
    }
}

/**
 * @param {unknown} thrown
 * @returns {never}
 */
function raise(thrown) {
    throw thrown;
}

/**
 * @param {symbol | number} signal What `work` may throw to end early.
 * @param {() => unknown} work
 */
function catching(signal, work) {
    try {
        work();
    } catch (thrown) {
        if (thrown !== signal) {
            throw thrown;
        }
    }
}
