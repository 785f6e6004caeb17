local checks = {}

local function keys_of(t)
    local keys = {}
    for key in pairs(t) do
        keys[#keys + 1] = type(key) == "table" and key.name or tostring(key)
    end
    return table.concat(keys, " ")
end

function checks.pairs_gives_numbers_strings_booleans_then_tables_by_age()
    local old, young = { name = "old" }, { name = "young" }
    local t = { [young] = 1, [true] = 1, b = 1, [2.5] = 1, ab = 1, [old] = 1, a = 1, [10] = 1, [false] = 1, [-1] = 1 }
    assert(keys_of(t) == "-1 2.5 10 a ab b false true old young", keys_of(t))
    assert(keys_of({}) == "" and next({}) == nil)
end

function checks.functions_coroutines_and_objects_are_keys_in_order_of_age()
    local makers = {
        function(i) return function() return i end end,
        function() return coroutine.create(print) end,
        function() return coroutine.wrap(print) end,
        function() return require("keel").timer.new() end,
        function(i) return require("keel").grid.new({ width = i, height = 1 }) end,
        function() return {} end,
    }
    local ages, met = {}, 0
    for i = 1, 300 do
        ages[makers[math.random(#makers)](i)] = i
        makers[math.random(#makers)](i) -- garbage, so that addresses are used again out of order
        if i % 50 == 0 then
            collectgarbage()
        end
    end
    for _, age in pairs(ages) do
        met = met + 1
        assert(age == met)
    end
    assert(met == 300)
end

function checks.pairs_follows_random_changes()
    local t = {}
    for _ = 1, 400 do
        for _ = 1, math.random(0, 4) do
            t[math.random(40) * 1000] = math.random(2) == 1 or nil
        end
        local expected = {}
        for key = 1000, 40000, 1000 do
            expected[#expected + 1] = t[key] and key
        end
        assert(keys_of(t) == table.concat(expected, " "))
    end
end

function checks.keys_may_be_removed_on_the_way_even_in_nested_loops()
    local t, met = { a = 1, b = 2, c = 3, d = 4 }, {}
    for key in pairs(t) do
        t[key], t.c = nil, nil
        met[#met + 1] = key .. ":" .. keys_of(t)
    end
    assert(table.concat(met, ",") == "a:b d,b:d,d:")
end

function checks.next_goes_on_from_any_key()
    local t = { a = 1, c = 3 }
    assert(next(t, "a") == "c" and next(t, "c") == nil)
    t.b = 2
    assert(next(t, "a") == "b")
end

function checks.pairs_honours_the_metamethod()
    local proxy = setmetatable({}, {
        __pairs = function()
            return next, { x = 1 }, nil
        end,
    })
    assert(keys_of(proxy) == "x")
end

function checks.sort_agrees_with_an_insertion_sort_and_is_stable()
    for count = 0, 70 do
        local items, expected = {}, {}
        for i = 1, count do
            items[i] = { rank = math.random(8) }
            local place = i
            while place > 1 and expected[place - 1].rank > items[i].rank do
                place = place - 1
            end
            table.insert(expected, place, items[i])
        end
        table.sort(items, function(a, b)
            table.sort({ 3, 2, 1 }) -- a sort inside a sort
            return a.rank < b.rank
        end)
        for i = 1, count do
            assert(items[i] == expected[i])
        end
    end
end

function checks.a_sort_that_fails_leaves_the_list_whole()
    local items = { 3, 1, "x", 2 }
    assert(not pcall(table.sort, items) and table.concat(items) == "31x2")
end

function checks.random_covers_its_range_evenly()
    local counts, sum = { 0, 0, 0 }, 0
    for _ = 1, 9000 do
        local drawn = math.random(3)
        counts[drawn] = counts[drawn] + 1
        sum = sum + math.random()
    end
    for _, count in ipairs(counts) do
        assert(math.abs(count - 3000) < 200)
    end
    assert(math.abs(sum - 4500) < 150 and math.random(-4, -4) == -4)
    assert(math.type(math.random(math.mininteger, math.maxinteger)) == "integer" and not pcall(math.random, 2, 1))
    math.randomseed(7)
    local first = math.random(0)
    math.randomseed(7)
    assert(math.random(0) == first)
end

function checks.math_gives_the_values_that_people_test_for()
    assert(math.sin(0) == 0 and math.cos(0) == 1 and math.sin(math.pi / 2) == 1 and math.cos(math.pi) == -1)
    assert(math.atan(1) == math.pi / 4 and math.atan(0, -1) == math.pi and math.exp(0) == 1 and math.log(1) == 0)
    assert(math.log(8, 2) == 3 and math.log(1000, 10) == 3)
end

return checks
