// Keys and typed text.

/** @typedef {() => import("./machine.js").Machine | undefined} Running The game, while there is one. */

/** @type {Record<string, string>} */
const KEY_WORDS = {
    backquote: "tilde",
    equal: "equals",
    control: "ctrl",
    numpad: "keypad",
    add: "plus",
    subtract: "minus",
    decimal: "period",
};

/**
 * @param {string} code Such as "KeyA" or "ShiftLeft".
 * @returns {string} Such as "a" or "left_shift".
 */
function keyName(code) {
    const words = code
        .replace(/^(Key|Digit|Arrow)/, "")
        .replace(/^(.+)(Left|Right)$/, "$2$1")
        .split(/(?<=[a-z])(?=[A-Z0-9])/);
    return words.map((word) => KEY_WORDS[word.toLowerCase()] ?? word.toLowerCase()).join("_");
}

/**
 * The browser keeps its shortcuts, and Tab unless the game has a use for it.
 * @param {KeyboardEvent} event
 * @param {import("./machine.js").Machine} machine
 */
function isBrowsers(event, machine) {
    const typing = machine.mode === "console";
    if (event.code === "Tab") {
        const bound = machine.bindings().some(({ sources }) => sources.includes("tab"));
        return !typing && !(bound && machine.mode === "play");
    }
    if (/^(Control|Meta|Alt|Shift)/.test(event.code) || event.getModifierState("AltGraph")) {
        return false;
    }
    // A game may have Ctrl as a button, and its keys must then work while that is held.
    const holdsCtrl = () => machine.mode === "play" && machine.bindings().some(({ sources }) => /_ctrl/.test(`${sources}`));
    const edits = typing && /^(Key[AEUKW]|Arrow|Backspace|Delete)/.test(event.code);
    return /^F(5|11|12)$/.test(event.code) || event.metaKey || (event.ctrlKey && !edits && !holdsCtrl());
}

/** @param {KeyboardEvent} event */
function isForWidget(event) {
    const presses = event.code === "Enter" || event.code === "Space";
    return event.target instanceof HTMLInputElement || (event.target instanceof HTMLButtonElement && presses);
}

/** @param {Running} running */
export function listenToKeyboard(running) {
    addEventListener("keydown", (event) => {
        const machine = running();
        if (!machine || isForWidget(event) || isBrowsers(event, machine)) {
            return;
        }
        const name = keyName(event.code);
        const isText = [...event.key].length === 1 && (!event.ctrlKey || event.getModifierState("AltGraph"));
        if (name === "enter" && event.altKey) {
            machine.command("toggle display.fullscreen");
        } else if (name) {
            machine.feed(event.repeat ? "repeat" : "down", name);
        }
        machine.type(isText ? event.key : "");
        if (isText || machine.code(name)) {
            event.preventDefault();
        }
    });
    addEventListener("keyup", (event) => {
        running()?.feed("up", keyName(event.code) || "unknown");
        if (event.key === "Meta") {
            running()?.feed("blur"); // macOS reports no release of a key that rose while Command was down
        }
    });
    addEventListener("paste", (event) => {
        if (!(event.target instanceof HTMLInputElement)) {
            running()?.type(event.clipboardData?.getData("text").slice(0, 1000).replace(/\s+/g, " ") ?? "");
        }
    });
}
