local m = require("describe").module("game", "The run that a game's functions are called for.", {
    set = "script",
    headers = { "game" },
    include = "lua/script/services.h",
})

m:table("Level", "What `load` and `init` are told of the level.", {
    "name: string",
    "number: integer -- Its place in `levels`, or 0 for a player's own file",
    "seed: integer -- Of the whole run",
    "map: keel.Map -- Nil in a game without levels",
    "carry: table -- What keel.game.go_to last handed on; empty at first",
    "choices: table<string,string> -- The word chosen for each of the game's `choices`",
    "save_name: string -- To keep records under; for a player's own level it changes with each edit",
})

m:table("Overlay", "A debugging picture, for F5 to F10 and --overlay.", {
    "help?: string",
    "draw: fun(state:any,canvas:keel.Canvas,fraction:number)",
})

m:table("Command", "A console command that changes `state`. Replays record it.", {
    "help?: string",
    "run: fun(state:any,argument:number)",
})

m:table("Game", "What main.lua returns. It must have `tick` and `draw`.", {
    "title?: string",
    "summary?: string",
    "rules?: integer -- Raise it when play changes, so that old replays say why they differ",
    "width?: integer -- Of the canvas; 400 if nil",
    "height?: integer -- 240 if nil",
    "mono?: boolean -- Starts on the 1-bit canvas",
    "tick_rate?: integer -- Ticks a second; 60 if nil",
    "players?: integer",
    "memory?: integer -- Megabytes for a level's scripts, up to 128; 16 if nil",
    "levels?: string[] -- Maps under levels/; all of them, in order of name, if nil",
    'actions?: table<string,string> -- The controls of each, such as { jump = "space pad_a" }',
    'axes?: table<string,string> -- The controls of each, such as { move = "left/right pad_left_x" }',
    "events?: string[] -- What keel.game.emit may name",
    'outcomes?: string[] -- What `result` may return; "won" and "lost" if nil',
    "metrics?: string[] -- The figures that `result` may give",
    "choices?: table<string,string[]> -- What a menu may choose before a run; the first word is the default",
    "overlays?: table<string,keel.Overlay>",
    "commands?: table<string,keel.Command>",
    "theme?: keel.MenuTheme",
    "menu_font?: string -- The name of a font in the game's folder",
    "menu_heading_font?: string",
    "load?: fun(level:keel.Level) -- Builds what follows from the level. It runs again after each reload",
    "init?: fun(state:any,level:keel.Level) -- Fills `state`",
    "inherit?: fun(state:any,old_state:any) -- After `init`, when the level's map was saved during play",
    "tick?: fun(state:any,dt:number) -- One step of play",
    "autopilot?: fun(state:any) -- Plays through keel.input.hold and set_axis",
    "result?: fun(state:any):string?,table<string,number>? -- The outcome and metrics, once the run is decided",
    "start_view?: fun(state:any) -- Sets up camera, particles and music: at the start, and after a rewind or reload",
    "on_event?: fun(state:any,name:string,x:number,y:number,strength:number,subject:integer)",
    "animate?: fun(state:any,dt:number) -- Moves what is only for looks, after each tick that someone watches",
    "draw?: fun(state:any,canvas:keel.Canvas,fraction:number) -- `fraction` is how far the next tick has come",
    "menu?: fun(canvas:keel.Canvas,seconds:number,fresh:boolean) -- The title. `fresh`: all sound has just stopped",
})

m:fn("assets() -> Pack", "The maps, pictures, fonts and sounds in its folder.", "return keel_script_assets(lua);")
m:fn(
    "emit(event: string, at: vec2 = 0, strength: number = 1, subject: int = 0)",
    [[In `tick`: says that one of the game's `events` happened, for `on_event` and the lab's heat maps. Any past 256 in
    one tick are dropped.]],
    "keel_script_emit(lua, event, (keel_event){.subject = subject, .position = at, .strength = strength})"
)
m:fn(
    "go_to(level: string, carry: table?)",
    [[In `tick`: begins a level once this tick is over. A copy of `carry` becomes its `level.carry`; without one, the
    last is kept. That tick's events are dropped with the level, so emit any sooner. A game without maps may go to its
    own `level.name`.]],
    "keel_script_go_to(lua, level, carry)"
)
m:fn("ticks() -> unsigned", "Ticks since the level began.", "keel_vm_of(lua)->call->tick")
m:fn(
    "is_fair() -> boolean",
    "In `on_event` and `animate`: true if a person has played with no rewind or changed tunable, so records count.",
    "keel_script_stage(lua)->fair"
)
m:fn(
    "is_behind_menu() -> boolean",
    "In `draw`: true while the autopilot plays behind the title, so that the HUD can be left out.",
    "keel_script_frame(lua)->behind_menu"
)
