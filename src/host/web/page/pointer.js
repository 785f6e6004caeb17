// The mouse, and the first finger on the picture.

const MOUSE_BUTTONS = ["mouse_left", "mouse_middle", "mouse_right"];
const WHEEL_NOTCH = 50; // CSS pixels

/**
 * @param {import("./keyboard.js").Running} running
 * @param {import("./display.js").Display} display
 * @param {HTMLElement} surface What lies under the toolbar and touch controls.
 */
export function listenToPointer(running, display, surface) {
    // Mouse events, since pointer events report only the first of two buttons held together.
    surface.addEventListener("mousedown", (event) => {
        running()?.feed("down", MOUSE_BUTTONS[event.button] ?? "unknown", display.locate(event));
    });
    addEventListener("mouseup", (event) => {
        running()?.feed("up", MOUSE_BUTTONS[event.button] ?? "unknown", display.locate(event));
    });
    addEventListener("contextmenu", (event) => {
        if (running() && !(event.target instanceof HTMLInputElement)) {
            event.preventDefault();
        }
    });

    /** @type {number | undefined} */
    let finger;
    surface.addEventListener("pointerdown", (event) => {
        window.focus(); // a frame gets no keys until it has the focus
        if (event.pointerType !== "mouse") {
            event.preventDefault(); // or mouse events would follow
            if (finger === undefined) {
                finger = event.pointerId;
                running()?.feed("down", "touch", display.locate(event));
            }
        }
    });
    surface.addEventListener("pointermove", (event) => {
        // A mouse that has not moved only says where it happens to lie, which must not steer anything.
        if (event.pointerId === finger || (event.pointerType === "mouse" && (event.movementX || event.movementY))) {
            running()?.feed("pointer", undefined, display.locate(event));
        }
    });
    for (const lift of /** @type {const} */ (["pointerup", "pointercancel"])) {
        addEventListener(lift, (event) => {
            if (event.pointerId === finger) {
                finger = undefined;
                running()?.feed("up", "touch", display.locate(event));
            }
        });
    }

    let turned = 0;
    surface.addEventListener("wheel", (event) => {
        turned += event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : Math.sign(event.deltaY) * WHEEL_NOTCH;
        if (Math.abs(turned) >= WHEEL_NOTCH) {
            running()?.feed("down", turned < 0 ? "wheel_up" : "wheel_down");
            running()?.feed("up", turned < 0 ? "wheel_up" : "wheel_down");
            turned = 0;
        }
        if (!event.ctrlKey && document.hasFocus()) {
            event.preventDefault(); // or the page around a frame would scroll
        }
    });
}
