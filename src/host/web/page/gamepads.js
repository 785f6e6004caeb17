// Gamepads, which browsers report only when asked.

// In the order of the Gamepad API's standard mapping.
const PAD_BUTTONS = (
    "a b x y left_shoulder right_shoulder left_trigger right_trigger back start left_stick right_stick " +
    "up down left right guide"
).split(" ");
const PAD_AXES = ["left_x", "left_y", "right_x", "right_y"];
const RUMBLE_MILLISECONDS = 140;

function connectedPads() {
    try {
        return navigator.getGamepads().filter((pad) => pad !== null);
    } catch {
        return []; // the page around this frame does not allow them
    }
}

export class Gamepads {
    #machine;
    /** @type {Map<number, Map<string, number>>} What each pad last reported. */
    #known = new Map();

    /** @param {import("./machine.js").Machine} machine */
    constructor(machine) {
        this.#machine = machine;
    }

    /** Feeds the game what has changed, and shakes the pads as its last frame asked. */
    poll() {
        const pads = connectedPads();
        for (const device of this.#known.keys()) {
            if (!pads.some((pad) => pad.index === device)) {
                this.#known.delete(device);
                this.#machine.feed("unplugged", undefined, { device });
            }
        }
        for (const pad of pads) {
            if (!this.#known.has(pad.index)) {
                this.#known.set(pad.index, new Map());
                this.#machine.feed("plugged", undefined, { device: pad.index });
            }
            PAD_AXES.forEach((name, i) => this.#report(pad, name, pad.axes[i] ?? 0, true));
            PAD_BUTTONS.forEach((name, i) => {
                const isTrigger = name.endsWith("trigger");
                const { value = 0, pressed = false } = pad.buttons[i] ?? {};
                this.#report(pad, name, isTrigger ? value : Number(pressed), isTrigger);
            });
            this.#shake(pad);
        }
    }

    /**
     * @param {Gamepad} pad
     * @param {string} name
     * @param {number} value
     * @param {boolean} isAnalog
     */
    #report(pad, name, value, isAnalog) {
        const known = this.#known.get(pad.index);
        if (value !== (known?.get(name) ?? 0)) {
            known?.set(name, value);
            this.#machine.feed(isAnalog ? "analog" : value ? "down" : "up", `pad_${name}`, { device: pad.index, value });
        }
    }

    /** @param {Gamepad} pad */
    #shake(pad) {
        const strength = this.#machine.rumble(pad.index);
        if (strength > 0) {
            const effect = { duration: RUMBLE_MILLISECONDS, strongMagnitude: strength, weakMagnitude: strength };
            pad.vibrationActuator?.playEffect("dual-rumble", effect).catch(() => {});
        }
    }
}
