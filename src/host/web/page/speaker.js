// Plays the mixer's samples. They are queued from the frame loop, end to end, so no thread or secure origin is needed.

const RATE = 44100; // KEEL_MIXER_RATE
const MOST_FRAMES = 16384; // KEEL_WEB_MAX_FRAMES
const LEAST_LEAD = 0.05; // seconds

export class Speaker {
    /** @type {AudioContext | undefined} */
    #context;
    /** The frame, on the context's clock, at which the queue runs out. */
    #end = 0;

    /** Browsers allow sound only once the player has done something, and may take it away again. */
    constructor() {
        for (const gesture of ["keydown", "mousedown", "touchend", "pointerup", "gamepadconnected"]) {
            addEventListener(gesture, () => this.#wake(), { capture: true });
        }
    }

    #wake() {
        try {
            this.#context ??= new AudioContext({ sampleRate: RATE });
            this.#context.resume().catch(() => {});
        } catch {
            // With no device the game is silent.
        }
    }

    /**
     * @param {import("./machine.js").Machine} machine
     * @param {number} milliseconds That the last frame took.
     */
    play(machine, milliseconds) {
        const context = this.#context;
        const seconds = Math.min(milliseconds / 1000, 0.1);
        if (context?.state !== "running") {
            machine.sound(Math.round(seconds * RATE)); // voices must still run their course
            return;
        }
        const now = Math.ceil(context.currentTime * RATE);
        const lead = Math.ceil((LEAST_LEAD + 1.5 * seconds) * RATE);
        this.#end = this.#end > now ? this.#end : now + (lead >> 2);
        const frames = Math.min(now + lead - this.#end, MOST_FRAMES);
        if (frames > 0) {
            const source = new AudioBufferSourceNode(context, { buffer: toBuffer(machine.sound(frames)) });
            source.connect(context.destination);
            source.start(this.#end / RATE);
            this.#end += frames;
        }
    }
}

/** @param {Int16Array} samples Left and right in turn. */
function toBuffer(samples) {
    const buffer = new AudioBuffer({ numberOfChannels: 2, length: samples.length / 2, sampleRate: RATE });
    for (const side of [0, 1]) {
        const channel = buffer.getChannelData(side);
        for (let i = 0; i < channel.length; i++) {
            channel[i] = samples[2 * i + side] / 32768;
        }
    }
    return buffer;
}
