local m = require("describe").module("menu", "A game's own title, for `menu`. Keel then draws the page.", {
    set = "script",
    headers = { "menu", "front" },
    include = "lua/script/services.h",
})

m:options("MenuTheme", "The look of every menu, Keel's own pause and options included.", {
    defaults = "keel_menu_theme_defaults()",
    "scale: int(0, 16) -- Of text and spacing; 0 suits the canvas",
    "left: number(0, 1) = area.min.x -- Of the area that the panel stays within, as a fraction of the canvas",
    "top: number(0, 1) = area.min.y",
    "right: number(0, 1) = area.max.x",
    "bottom: number(0, 1) = area.max.y",
    "anchor: vec2(0, 1) -- Where in that area; 0.5 is the middle",
    "width: int(16, 4096)",
    "spacing: int(0, 64)",
    "centered: boolean",
    "panel: color",
    "border: color",
    "heading: color",
    "text: color",
    "faint: color",
    "highlight: color",
    "highlighted_text: color",
})

m:table("Ending", "How a run ended.", {
    "outcome: string",
    "level: string",
    "seed: integer",
    "fair: boolean -- As keel.game.is_fair",
    "metrics: table<string,number>",
})

local PAGE, FRONT = "keel_script_page(lua)", "keel_script_front(lua)"

---A function of keel/menu.h that takes the menu, and then at most a text.
---@param signature string
---@param doc string
local function row(signature, doc)
    local name, text = signature:match("^([%w_]+)%((%w*)")
    m:fn(signature, doc, ("keel_menu_%s(%s%s)"):format(name, PAGE, text == "" and "" or ", " .. text))
end

m:fn("begin(page: string)", "Begins a page, which keeps its selection by name.", "keel_script_begin_page(lua, page)")
row("heading(text: string)", "A heading.")
row("label(text: string)", "A row that cannot be selected.")
row("button(label: string) -> boolean", "True when the player uses it.")
row("back() -> boolean", "True if the player asked to leave the page.")
row("back_button() -> boolean", 'The same, with a row "Back" as well, which is the only way out by touch.')
row("detail(text: string)", "Puts text at the right of the row just added.")
row("hint(text: string)", "Shows text at the foot of the panel while the row just added is selected.")
row("is_selected() -> boolean", "True if the row just added is selected.")
m:fn("select(row: index)", "Selects a row, counting every row.", "keel_menu_select(" .. PAGE .. ", row)")
m:fn(
    "toggle(label: string, value: boolean) -> new_value: boolean, changed: boolean",
    "A switch.",
    "new_value = value; changed = keel_menu_toggle(" .. PAGE .. ", label, &new_value);"
)
m:fn(
    "choice(label: string, index: index, names: strings) -> new_index: index, changed: boolean",
    "One of several names.",
    "new_index = index; changed = keel_script_menu_choice(lua, label, &new_index, names);"
)
m:fn(
    [[slider(label: string, value: number, min: number, max: number, step: number)
    -> new_value: number, changed: boolean]],
    "A number in a range.",
    "new_value = value; changed = keel_menu_slider(" .. PAGE .. ", label, &new_value, min, max, step);"
)
m:fn(
    "text(label: string, text: string, longest: int(1, 79) = 79) -> new_text: string, changed: boolean",
    "Text to type, of at most `longest` bytes, with an on-screen keyboard.",
    "return keel_script_menu_text(lua, label, text, longest);"
)
m:fn(
    "tunable(label: string, name: string) -> changed: boolean",
    "A row that sets one of the game's tunables.",
    "keel_script_menu_tunable(lua, label, name)"
)
m:fn("standard_rows()", 'The rows "Options" and "Quit".', PAGE .. "; keel_front_standard_rows(" .. FRONT .. ");")
m:fn(
    "choose(name: string, word: string)",
    "Sets one of the game's `choices` for the next run.",
    "keel_script_choose(lua, name, word)"
)
m:fn(
    "play(level: string?, seed: unsigned?)",
    "Starts a run: in the first level and with a new seed, unless told otherwise.",
    ("keel_front_play(%s, keel_script_level(lua, level), lua_isnil(lua, 2) ? %s->seed : seed)"):format(FRONT, FRONT)
)
m:fn(
    "preview(level: string)",
    "Has the autopilot play this level behind the menu.",
    "keel_front_preview(" .. FRONT .. ", keel_script_level(lua, level))"
)
m:fn("ending() -> Ending?", "How the last run ended; nil if it was undecided.", "return keel_script_push_ending(lua);")
