-- Enough of a C reader to find the names that a file declares at its top level, and to rename them.
local names = {}

---@class single_file.Token
---@field text string
---@field kind "space"|"name"|"other"
---@field directive string? the word after the # of its line
---@field role "declares"|"member"|nil

---Where the token that starts at `at` ends, and its kind.
---@param text string
---@param at integer
---@return integer, "space"|"name"|"other"
local function scan(text, at)
    local _, last = text:find("^[%a_][%w_]*", at)
    if last then
        return last, "name"
    end
    for _, pattern in ipairs({ "^[ \t]+", "^\n", "^\\\n", "^/%*.-%*/", "^//[^\n]*" }) do
        _, last = text:find(pattern, at)
        if last then
            return last, "space"
        end
    end
    local quote = text:match("^[\"']", at)
    if quote then
        last = at + 1
        while last < #text and text:sub(last, last) ~= quote do
            last = last + (text:sub(last, last) == "\\" and 2 or 1)
        end
        return last, "other"
    end
    return at + #(text:match("^%d[%w_.]*", at) or text:match("^%->", at) or " ") - 1, "other"
end

---@param text string
---@return single_file.Token[]
local function split(text)
    local tokens, at, directive = {}, 1, nil
    while at <= #text do
        local last, kind = scan(text, at)
        local word = text:sub(at, last)
        if word == "\n" then
            directive = nil
        elseif word == "#" and not directive then
            word, directive = text:match("^(#%s*(%a*))", at)
            last = at + #word - 1
        end
        tokens[#tokens + 1] = { text = word, kind = kind, directive = directive }
        at = last + 1
    end
    return tokens
end

---@param words string
---@return table<string, true>
local function set_of(words)
    local set = {}
    for word in words:gmatch("%S+") do
        set[word] = true
    end
    return set
end

local scope_of_keyword = { struct = "struct", union = "struct", enum = "enum" }
local ends_declarator = set_of("( ) [ = , ; :")
local ends_statement = set_of("; }")

---Marks the names that `code` declares at the top level, and the members of its structs.
---@param code single_file.Token[] without spaces or directives
local function mark_declarations(code)
    local scopes, in_initializer = {}, false
    ---@param i integer
    ---@return string
    local function word(i)
        return code[i] and code[i].text or ";"
    end
    for i, token in ipairs(code) do
        local text, scope = token.text, scopes[#scopes]
        if text == "{" then
            scopes[#scopes + 1] = scope_of_keyword[word(i - 1)] or scope_of_keyword[word(i - 2)] or "block"
        elseif text == "(" or text == "[" then
            -- The brackets of `(*name)(...)` leave the name in the scope around them.
            scopes[#scopes + 1] = word(i + 1) == "*" and (scope or "top") or "brackets"
        elseif text == "}" or text == ")" or text == "]" then
            scopes[#scopes] = nil
        elseif not scope and (text == "=" or text == "," or text == ";") then
            in_initializer = text == "="
        elseif token.kind == "name" and text:sub(1, 1) ~= "_" then
            local before, after = word(i - 1), word(i + 1)
            local is_called = after == "(" and (ends_statement[before] or word(i + 2) == "*") -- a macro, or a type
            local is_declarator = ends_declarator[after] and not is_called
            local is_tag = after == "{" and scope_of_keyword[before]
            if scope == "struct" then
                token.role = is_declarator and "member" or nil
            elseif scope == "enum" then
                token.role = #scopes == 1 and (before == "{" or before == ",") and "declares" or nil
            elseif (scope or "top") == "top" and not in_initializer then
                token.role = (is_declarator or is_tag) and "declares" or nil
            end
        end
    end
end

---@param text string
---@return single_file.Token[]
function names.read(text)
    local tokens, code, previous = split(text), {}, ""
    for _, token in ipairs(tokens) do
        if token.kind ~= "space" then
            token.role = (previous == "." or previous == "->") and "member" or nil
            previous = token.text
            code[#code + 1] = not token.directive and token or nil
        end
    end
    mark_declarations(code)
    return tokens
end

---@param tokens single_file.Token[]
---@return table<string, true>
function names.declared(tokens)
    local declared = {}
    for _, token in ipairs(tokens) do
        if token.role == "declares" then
            declared[token.text] = true
        end
    end
    return declared
end

---The text again, with new names. A local that shares a name changes with it, which does no harm; a member cannot.
---@param tokens single_file.Token[]
---@param new_names table<string, string>
---@return string
function names.rename(tokens, new_names)
    local words = {}
    for i, token in ipairs(tokens) do
        local may_change = token.role ~= "member" and (token.directive or "define") == "define"
        words[i] = may_change and new_names[token.text] or token.text
    end
    return table.concat(words)
end

return names
