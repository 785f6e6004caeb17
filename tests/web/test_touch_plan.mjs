// The touch controls that games unlike the built-in ones get.
import assert from "node:assert/strict";
import { test } from "node:test";
import { planTouchControls } from "../../src/host/web/page/touch_plan.js";

const bindings = (isAxis, table) =>
    Object.entries(table).map(([label, controls]) => ({ isAxis, label, sources: controls.split(" ") }));

// Through JSON, to drop what is undefined.
const plan = (actions, axes = {}) =>
    JSON.parse(JSON.stringify(planTouchControls([...bindings(false, actions), ...bindings(true, axes)])));

test("actions on the arrows share a stick", () => {
    assert.deepEqual(plan({ Left: "a left", Right: "d right", Fire: "space" }), {
        sticks: [{ across: { negative: "left", positive: "right" } }],
        buttons: [{ label: "Fire", control: "space" }],
    });
});

test("a jump on Up keeps its button", () => {
    assert.deepEqual(plan({ Jump: "up pad_a" }, { Run: "a/d" }), {
        sticks: [{ across: { negative: "a", positive: "d" } }],
        buttons: [{ label: "Jump", control: "pad_a" }],
    });
});

test("a game for two sticks gets both, and any other axis a pair of buttons", () => {
    const axes = { X: "pad_left_x", Y: "-pad_left_y", Aim: "pad_right_x", Roll: "q/e" };
    assert.deepEqual(plan({}, axes), {
        sticks: [{ across: { analog: "pad_left_x" }, down: { analog: "pad_left_y" } }, { across: { analog: "pad_right_x" } }],
        buttons: [
            { label: "Roll \u2212", control: "q" },
            { label: "Roll +", control: "e" },
        ],
    });
});

test("a game played by pointing gets nothing in its way", () => {
    assert.deepEqual(plan({ Pick: "touch" }, { Aim: "mouse_x crank" }), { sticks: [], buttons: [] });
});
