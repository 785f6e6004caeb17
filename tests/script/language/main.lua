-- Runs each check of the language as Keel offers it, inside a tick, and wins if all pass.
local suites = { require("checks.order"), require("checks.sandbox") }
local game = { metrics = { "checks" } }

function game.tick(state)
    state.passed = 0
    for _, suite in ipairs(suites) do
        for _, check in pairs(suite) do
            check()
            state.passed = state.passed + 1
        end
    end
end

function game.draw() end

function game.result(state)
    return state.passed and "won", { checks = state.passed }
end

return game
