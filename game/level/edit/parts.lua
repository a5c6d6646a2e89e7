local starters, ownOnLoad = {}, OnLoad

function OnLoad()
  for _, start in ipairs(starters) do start() end
  if ownOnLoad then return ownOnLoad() end
  return true
end

-- A loop crosses its own track, so only one of its lower quarters is there at a time.
local function loop(id, x, y)
  local up, down = "_right", "_left"
  local function show(shown, hidden)
    Game.SetBlockPos(id .. shown, x, y)
    Game.SetBlockPos(id .. hidden, x, y - 1000)
  end
  local function enter(far, near)
    up, down = far, near
    show(up, down)
  end
  _G[id .. "_west"] = {OnEnter = function() enter("_right", "_left") end}
  _G[id .. "_east"] = {OnEnter = function() enter("_left", "_right") end}
  _G[id .. "_over"] = {OnEnter = function() show(down, up) end}
  table.insert(starters, function() show(up, down) end)
end

local function platform(id, dx, dy, period)
  if dx == 0 and dy == 0 then return end
  table.insert(starters, function() Game.SetDynamicBlockTranslation(id .. "_deck", dx, dy, period, 0, 0) end)
end

-- A gate that stays open for 0 ticks never closes.
local function gate(id, dx, dy, open)
  local travel, shut = 80, 0
  _G[id .. "_switch"] = {Touch = function()
    if shut == nil or Game.GetTime() < shut then return end
    Game.SetDynamicBlockTranslation(id .. "_door", dx, dy, 2 * travel, 1, 1 + travel)
    if open == 0 then
      Game.SetDynamicEntitySelfRotation(id .. "_switch", 100, 0, 0)
      shut = nil
      return
    end
    Game.SetDynamicEntitySelfRotation(id .. "_switch", 100, 0, 2 * travel + open)
    Game.SetDynamicBlockTranslation(id .. "_door", -dx, -dy, 2 * travel, 1 + travel + open, 1 + 2 * travel + open)
    shut = Game.GetTime() + (2 * travel + open + 2) / 100
  end}
end

-- Where zones overlap, the one that was entered last holds.
local pulls, usual = {}, nil
local function gravity(id, x, y)
  local own = {x, y}
  local function change(inside)
    usual = usual or {Game.GetGravity()}
    for i = #pulls, 1, -1 do
      if pulls[i] == own then table.remove(pulls, i) end
    end
    if inside then table.insert(pulls, own) end
    local pull = pulls[#pulls] or usual
    Game.SetGravity(pull[1], pull[2])
    if pull[1] ~= 0 or pull[2] ~= 0 then Game.CameraAdaptToGravity() end
  end
  _G[id .. "_zone"] = {OnEnter = function() change(true) end, OnLeave = function() change(false) end}
end
