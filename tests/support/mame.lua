-- MAME's side of mame.h: runs each_frame.lua, from the current folder, after every frame.
local machine = manager.machine
local cpu = machine.devices[":maincpu"] or machine.devices[":u7"]
local memory = cpu.spaces["program"]
local scope = setmetatable({frame = 0, machine = machine, cpu = cpu, memory = memory}, {__index = _G})

---@param name string
---@param address integer
function scope.load_file(name, address)
    local bytes = assert(io.open(name, "rb")):read("a")
    for i = 1, #bytes do
        memory:write_u8(address + i - 1, bytes:byte(i))
    end
end

---@param port string
---@param field string|integer its name or its mask
---@param held boolean
function scope.hold(port, field, held)
    local owner = machine.ioport.ports[port]
    local input = type(field) == "string" and owner.fields[field] or owner:field(field)
    if held then input:set_value(1) else input:clear_value() end
end

---@param name string
function scope.shot(name)
    local screen = machine.screens:at(1)
    screen:snapshot(name)
end

---@param name string
---@param first integer
---@param last integer
function scope.dump(name, first, last)
    local file = assert(io.open(name, "wb"))
    file:write(memory:read_range(first, last, 8))
    file:close()
end

-- MAME's own way out often crashes once a script has run.
function scope.finish()
    scope.shot("last_frame.png")
    io.stdout:flush()
    os.exit(0)
end

local each_frame, syntax_error = loadfile("each_frame.lua", "t", scope)
emu.register_frame_done(function()
    scope.frame = scope.frame + 1
    local succeeded, message = pcall(each_frame)
    if not succeeded then
        io.stderr:write(syntax_error or message, "\n")
        os.exit(1)
    end
end)
