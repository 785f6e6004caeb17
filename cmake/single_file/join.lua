-- Joins the core into keel.h and keel.c: `lua5.4 join.lua TREE OUT SOURCE...`.
-- A name that is private to a file may clash once all files are one. Each that does gets its file's name as a prefix,
-- and each file's macros end with the file, so the sources need take no care.
package.path = arg[0]:gsub("[^/\\]*$", "?.lua")
local names = require("names")

local tree, out = arg[1], arg[2]

local prelude = [[
/* A fused multiply-add rounds differently, and most compilers make them unless told not to. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off")
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#else
#error "Keel does not know how to stop this compiler from fusing multiplies with adds"
#endif

#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wunused-function"
#endif

#undef KEEL_EXACT_FLOAT
#define KEEL_EXACT_FLOAT
#define KEEL_MATH extern inline
#include "keel.h"
]]

---@param path string
---@return string
local function read(path)
    local file <close> = assert(io.open(path, "rb"))
    return (file:read("a"):gsub("\r\n", "\n"))
end

---@param name string
---@param about string
---@param text string
local function write(name, about, text)
    local path = out .. "/" .. name
    local file = assert(io.open(path .. ".part", "wb"))
    assert(file:write("/* ", about, " Generated from Keel's source: edit that, not this.\n\n"))
    assert(file:write(read(tree .. "/LICENSE"), "*/\n\n", text))
    assert(file:close())
    assert(os.rename(path .. ".part", path))
end

---The headers that are already there, whatever the compiler.
---@type table<string, true>
local pasted = {}

---How many files declare each name.
---@type table<string, integer>
local uses = {}

---@param tokens single_file.Token[]
local function count_names(tokens)
    for name in pairs(names.declared(tokens)) do
        uses[name] = (uses[name] or 0) + 1
    end
end

---@param name string as it is included
---@return string
local function read_header(name)
    return read(tree .. (name:find("^keel/") and "/include/" or "/src/") .. name)
end

---Puts each header in the place of its first #include. One that is inside an #if goes there again the next time.
---@param text string
---@param depth integer of the #if blocks around the text; -1 allows for a header's own guard
---@return string
local function paste_headers(text, depth)
    return (
        ("\n" .. text):gsub("\n#(%a+)([^\n]*)", function(directive, rest)
            depth = depth + (directive:find("^if") and 1 or directive == "endif" and -1 or 0)
            local name = directive == "include" and rest:match('^ "(.-)"')
            if not name then
                return nil
            elseif pasted[name] then
                return ""
            end
            pasted[name] = (depth == 0 or name:find("%.inl$")) and true or nil
            return ("\n\n/* ==== %s ==== */%s"):format(name, paste_headers(read_header(name), depth - 1))
        end)
    )
end

---Counts the names of each header that `text` includes, directly or not, once.
---@param text string
---@param seen table<string, true>
local function count_header_names(text, seen)
    for name in ("\n" .. text):gmatch('\n#include "(.-)"') do
        if not seen[name] then
            seen[name] = true
            local header = read_header(name)
            count_names(names.read(header))
            count_header_names(header, seen)
        end
    end
end

---@param path string
---@param tokens single_file.Token[]
---@return string
local function join_source(path, tokens)
    local new_names, stem = {}, path:match("([%w_]+)%.c$")
    for name in pairs(names.declared(tokens)) do
        if uses[name] > 1 and not name:find("^keel_") then
            new_names[name] = (name:find("%l") and stem or stem:upper()) .. "__" .. name
        end
    end
    local text, endings = names.rename(tokens, new_names), {}
    for macro in ("\n" .. text):gmatch("\n#define ([%w_]+)") do
        endings[#endings + 1] = "#undef " .. macro .. "\n"
    end
    return ("\n/* ==== %s ==== */%s%s"):format(path:sub(#tree + 2), paste_headers(text, 0), table.concat(endings))
end

local header = paste_headers(read_header("keel/keel.h"), -1)
local paths, sources, seen = table.move(arg, 3, #arg, 1, {}), {}, {}
for i, path in ipairs(paths) do
    local text = read(path)
    sources[i] = names.read(text)
    count_names(sources[i])
    count_header_names(text, seen)
end
local parts = { prelude }
for i, path in ipairs(paths) do
    parts[i + 1] = join_source(path, sources[i])
end
write("keel.h", "All of Keel's core, to go with keel.c.", header)
write("keel.c", "All of Keel's core. Compile it as a file of its own, and link with -lm.", table.concat(parts))
