import js from "@eslint/js";
import globals from "globals";

export default [
    js.configs.recommended,
    // The type check finds undefined names, and knows those of browsers and Node.
    { rules: { "no-undef": "off", curly: "error", eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
    // These have no type check.
    { files: ["tests/web/*"], languageOptions: { globals: { ...globals.node, ...globals.browser } }, rules: { "no-undef": "error" } },
];
