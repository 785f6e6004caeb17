local m = require("describe").module("console", "The log. A game's commands and overlays are fields of its table.", {
    set = "script",
    include = "lua/script/services.h",
})

m:choice("LogLevel", "KEEL_LOG_", "debug info warning error")

m:fn(
    'log(text: string, level: LogLevel = "info")',
    'Writes to the console and the terminal. All but "debug", which `print` uses, also shows briefly over the game.',
    "keel_sandbox_print(lua, (keel_log_level)level, text)"
)
