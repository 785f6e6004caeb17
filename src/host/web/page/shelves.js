// Where the game's files go: saves to the browser's storage, and the rest to the player's downloads.

/** @typedef {import("./machine.js").Shelf} Shelf */

/** The name under which ../launch.c writes each run. */
export const LATEST_RUN = "";

/** @param {string} text */
export function fromBase64(text) {
    const characters = atob(text);
    const bytes = new Uint8Array(characters.length);
    for (let i = 0; i < bytes.length; i++) {
        bytes[i] = characters.charCodeAt(i);
    }
    return bytes;
}

/** @param {Uint8Array} bytes */
function toBase64(bytes) {
    return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/**
 * @param {Map<string, Uint8Array>} files
 * @returns {Shelf}
 */
export function memoryShelf(files = new Map()) {
    return {
        read: (name) => files.get(name),
        write: (name, bytes) => Boolean(files.set(name, bytes)),
        remove: (name) => void files.delete(name),
    };
}

/**
 * @param {string} game Its name, which sets its saves apart from others on the same site.
 * @returns {Shelf | undefined} Nothing if the browser refuses storage, as it does to a sandboxed frame.
 */
export function storageShelf(game) {
    /** @type {Storage} */
    let storage;
    try {
        storage = localStorage;
        storage.getItem("keel");
    } catch {
        return undefined;
    }
    /** @param {string} name */
    const key = (name) => `keel/${game}/${name}`;
    return {
        read(name) {
            const text = storage.getItem(key(name));
            try {
                return text === null ? undefined : fromBase64(text);
            } catch {
                return new TextEncoder().encode(text ?? ""); // damaged: the game says so, and sets it aside
            }
        },
        write(name, bytes) {
            try {
                storage.setItem(key(name), toBase64(bytes));
                return true;
            } catch {
                return false;
            }
        },
        remove: (name) => storage.removeItem(key(name)),
    };
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function download(name, bytes) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/octet-stream" }));
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

/**
 * What the console writes is downloaded, and also kept for it to read back.
 * @param {Map<string, Uint8Array>} files
 * @returns {Shelf}
 */
export function downloadShelf(files) {
    return {
        ...memoryShelf(files),
        write(name, bytes) {
            files.set(name, bytes);
            if (name !== LATEST_RUN) {
                download(name, bytes);
            }
            return true;
        },
    };
}
