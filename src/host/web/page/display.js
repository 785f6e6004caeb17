// Puts the game's picture on the screen, as large and as crisp as it will go.

/** CSS pixels that the toolbar takes: --bar in style.css. */
const BAR = 44;

/**
 * Screen pixels to a game pixel. It is a whole number, unless the picture would not fit, or the screen is so dense
 * that filling it costs no sharpness that an eye could see.
 * @param {number} fit The scale that would just fill the room.
 * @param {number} density Screen pixels to a CSS pixel.
 */
function chooseScale(fit, density) {
    const whole = Math.floor(fit + 1e-3);
    return whole < 1 || (density >= 2 && whole < 0.9 * fit) ? fit : whole;
}

/**
 * Four CSS pixels are a whole number of screen pixels at 125%, 150% and 175% too.
 * @param {number} position
 */
const snap = (position) => 4 * Math.floor(Math.max(position, 0) / 4);

export class Display {
    #shown;
    #source;

    /** @param {HTMLCanvasElement} canvas Of the game's own size. */
    constructor(canvas) {
        this.width = canvas.width;
        this.height = canvas.height;
        this.canvas = canvas;
        this.#shown = contextOf(canvas);
        this.#source = contextOf(/** @type {HTMLCanvasElement} */ (canvas.cloneNode()));
        this.#fit();
        this.#followDensity();
        addEventListener("resize", () => this.#fit());
    }

    /** A window that moves to another screen need not change its size. */
    #followDensity() {
        const refit = () => {
            this.#fit();
            this.#followDensity();
        };
        matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", refit, { once: true });
    }

    #fit() {
        const density = devicePixelRatio;
        const scale = chooseScale(density * Math.min(innerWidth / this.width, innerHeight / this.height), density);
        const [width, height] = [this.width * scale, this.height * scale].map((side) => Math.round(side) / density);
        const [spareWidth, spareHeight] = [innerWidth - width, innerHeight - height];

        // The toolbar never costs the picture any size. On an upright phone, thumbs get what is left below.
        const layout = spareHeight >= BAR ? "above" : spareWidth >= 2 * BAR ? "beside" : "over";
        const upright = innerHeight > innerWidth && matchMedia("(any-pointer: coarse)").matches;
        const top = layout === "above" ? BAR + (spareHeight - BAR) * (upright ? 0.25 : 0.5) : spareHeight / 2;
        document.body.dataset.layout = layout;
        const place = { left: snap(spareWidth / 2), top: snap(top), width, height };
        for (const [name, value] of Object.entries(place)) {
            document.body.style.setProperty(`--${name}`, `${Math.round(value * density) / density}px`);
        }

        // Between whole scales, the next one up is drawn and then smoothed down. Every pixel keeps its size, so that
        // dithering does not shimmer, and only its edge is soft.
        const whole = Number.isInteger(scale);
        const zoom = whole ? 1 : Math.max(Math.ceil(scale), 1);
        this.canvas.style.imageRendering = whole ? "pixelated" : "auto";
        if (this.canvas.width !== this.width * zoom) {
            this.canvas.width = this.width * zoom;
            this.canvas.height = this.height * zoom;
        }
    }

    /** @param {ImageData} picture */
    show(picture) {
        if (this.canvas.width === this.width) {
            this.#shown.putImageData(picture, 0, 0);
        } else {
            this.#source.putImageData(picture, 0, 0);
            this.#shown.imageSmoothingEnabled = false;
            this.#shown.drawImage(this.#source.canvas, 0, 0, this.canvas.width, this.canvas.height);
        }
    }

    /**
     * @param {MouseEvent} event
     * @returns {{x: number, y: number}} The game's pixel that is under it, or nearest.
     */
    locate(event) {
        const box = this.canvas.getBoundingClientRect();
        /** @type {(fraction: number, count: number) => number} */
        const pixel = (fraction, count) => Math.min(Math.max(Math.floor(fraction * count), 0), count - 1);
        return {
            x: pixel((event.clientX - box.left) / box.width, this.width),
            y: pixel((event.clientY - box.top) / box.height, this.height),
        };
    }
}

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas) {
    return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
}
