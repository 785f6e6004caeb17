// Works out a game's touch controls from its bindings, so that a game needs to say nothing about them.

/**
 * @typedef {{analog?: string, negative?: string, positive?: string}} Lean What one way of a stick works.
 * @typedef {{across?: Lean, down?: Lean}} StickPlan
 * @typedef {{label: string, control: string}} ButtonPlan
 */

/** What each way of the two sticks can stand in for, best first. */
const LEANS = [
    {
        across: { analog: "pad_left_x", pairs: ["pad_left/pad_right", "left/right", "a/d"] },
        down: { analog: "pad_left_y", pairs: ["pad_up/pad_down", "up/down", "w/s"] },
    },
    { across: { analog: "pad_right_x", pairs: [] }, down: { analog: "pad_right_y", pairs: [] } },
];

/** A menu's rows are small for a thumb, so it can also be worked as with a gamepad. */
export const MENU_PLAN = {
    sticks: [{ across: { analog: "pad_left_x" }, down: { analog: "pad_left_y" } }],
    buttons: [
        { label: "OK", control: "pad_a" },
        { label: "Back", control: "pad_b" },
    ],
};

/** @param {string} source */
const controlsOf = (source) => source.replace(/^-/, "").split("/");

/** @param {string} control */
const isButton = (control) => !/^(touch|crank|wheel_.*|(mouse|pad_left|pad_right)_[xy])$/.test(control);

/** @param {string} control */
const isFaceButton = (control) => /^pad_[abxy]$/.test(control);

/**
 * @param {{analog: string, pairs: string[]}} lean
 * @param {string[]} bound The controls that a stick could work.
 * @returns {Lean | undefined}
 */
function planLean({ analog, pairs }, bound) {
    if (bound.includes(analog)) {
        return { analog };
    }
    const [negative, positive] = [0, 1].map((side) =>
        pairs.map((pair) => controlsOf(pair)[side]).find((control) => bound.includes(control)),
    );
    return negative || positive ? { negative, positive } : undefined;
}

/**
 * @param {import("./machine.js").Binding[]} bindings
 * @returns {{sticks: StickPlan[], buttons: ButtonPlan[]}}
 */
export function planTouchControls(bindings) {
    // An action with a face button is meant for a button, even if an arrow works it too.
    const leaning = bindings.filter(({ isAxis, sources }) => isAxis || !sources.some(isFaceButton));
    const bound = leaning.flatMap(({ sources }) => sources.flatMap(controlsOf));
    const sticks = LEANS.map(({ across, down }) => ({ across: planLean(across, bound), down: planLean(down, bound) }));
    const worked = sticks.flatMap(({ across, down }) => [...Object.values(across ?? {}), ...Object.values(down ?? {})]);

    /** @type {ButtonPlan[]} */
    const buttons = [];
    for (const { isAxis, label, sources } of bindings) {
        const controls = sources.flatMap(controlsOf);
        const usable = sources.filter((source) => controlsOf(source).every(isButton));
        const best = usable.find(isFaceButton) ?? usable[0];
        if (best && !controls.some((control) => worked.includes(control))) {
            const pair = controlsOf(best);
            const signs = isAxis && pair.length > 1 ? [" \u2212", " +"] : [""];
            buttons.push(...signs.map((sign, i) => ({ label: label + sign, control: pair[i] })));
            worked.push(...pair);
        }
    }
    return { sticks: sticks.filter(({ across, down }) => across || down), buttons };
}
