// The sticks and buttons on a touch screen. To the game they are one more gamepad, or keys.
import { MENU_PLAN, planTouchControls } from "./touch_plan.js";

const TOUCH_DEVICE = 1000; // KEEL_WEB_TOUCH_DEVICE
const STICK_GAIN = 1.3; // full tilt comes a little before the rim, since a thumb cannot feel where that is

/**
 * Follows one finger from when it lands on `element` until it lifts.
 * @param {HTMLElement} element
 * @param {(event?: PointerEvent) => void} report Gets nothing when it lifts.
 */
export function followFinger(element, report) {
    /** @type {number | undefined} */
    let finger;
    element.addEventListener("pointerdown", (event) => {
        event.preventDefault();
        if (finger === undefined) {
            finger = event.pointerId;
            element.setPointerCapture(finger);
            element.classList.add("held");
            report(event);
        }
    });
    element.addEventListener("pointermove", (event) => event.pointerId === finger && report(event));
    for (const lift of /** @type {const} */ (["pointerup", "pointercancel", "lostpointercapture"])) {
        element.addEventListener(lift, (event) => {
            if (event.pointerId === finger) {
                finger = undefined;
                element.classList.remove("held");
                report();
            }
        });
    }
}

export class TouchControls {
    #machine;
    #root;
    #plan = "";
    /** @type {Map<string, number>} */
    #sent = new Map();

    /**
     * @param {import("./machine.js").Machine} machine
     * @param {HTMLElement} root
     */
    constructor(machine, root) {
        this.#machine = machine;
        this.#root = root;
    }

    /** Call it whenever the game's mode changes. */
    refresh() {
        const plan = this.#machine.mode === "play" ? planTouchControls(this.#machine.bindings()) : MENU_PLAN;
        this.#sent.forEach((_, control) => this.#send(control, 0));
        if (JSON.stringify(plan) !== this.#plan) {
            this.#plan = JSON.stringify(plan);
            const [left, ...others] = plan.sticks.map((stick) => this.#makeStick(stick));
            const buttons = group("buttons", ...plan.buttons.map((button) => this.#makeButton(button)));
            this.#root.replaceChildren(group("hand", ...(left ? [left] : [])), group("hand", buttons, ...others));
        }
    }

    /**
     * @param {string | undefined} control
     * @param {number} value
     */
    #send(control, value) {
        if (control && value !== (this.#sent.get(control) ?? 0)) {
            this.#sent.set(control, value);
            const isAnalog = /^pad_(left|right)_(x|y|trigger)$/.test(control);
            this.#machine.feed(isAnalog ? "analog" : value ? "down" : "up", control, { device: TOUCH_DEVICE, value });
        }
    }

    /** @param {import("./touch_plan.js").ButtonPlan} plan */
    #makeButton({ label, control }) {
        const button = group("button");
        button.textContent = label;
        followFinger(button, (event) => this.#send(control, Number(Boolean(event))));
        return button;
    }

    /** @param {import("./touch_plan.js").StickPlan} plan */
    #makeStick({ across, down }) {
        const knob = group("knob");
        const stick = group(`stick ${across ? "across" : ""} ${down ? "down" : ""}`, knob);
        followFinger(stick, (event) => {
            const box = stick.getBoundingClientRect();
            const x = event && across ? (2 * (event.clientX - box.left)) / box.width - 1 : 0;
            const y = event && down ? (2 * (event.clientY - box.top)) / box.height - 1 : 0;
            const gain = Math.min(STICK_GAIN, 1 / Math.hypot(x, y));
            this.#lean(across, x * gain);
            this.#lean(down, y * gain);
            knob.style.left = `${50 + 30 * x * gain}%`;
            knob.style.top = `${50 + 30 * y * gain}%`;
        });
        return stick;
    }

    /**
     * @param {import("./touch_plan.js").Lean | undefined} lean
     * @param {number} value From -1 to 1.
     */
    #lean(lean, value) {
        this.#send(lean?.analog, value);
        this.#send(lean?.negative, Number(value < -0.4));
        this.#send(lean?.positive, Number(value > 0.4));
    }
}

/**
 * @param {string} className
 * @param {HTMLElement[]} children
 */
function group(className, ...children) {
    const element = Object.assign(document.createElement("div"), { className });
    element.append(...children);
    return element;
}
