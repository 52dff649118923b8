for i = 1, 3 do
  if i == 2 then goto continue end
  local square = i * i
  print(square)
  ::continue::
end

repeat
  goto next                     -- expect: error[goto] "into the scope of the local `done`"
  local done = true
  ::next::
until done

::again::
do ::again:: end                -- expect: error[label] "already defined"
do ::inner:: end                -- expect: warning[unused-label] "unused label `inner`"
goto inner                      -- expect: error "no label `inner`"
goto again                      -- expect: target = `Some(Label@14:1)`

while true do
  pcall(function()
    goto again                  -- expect: error "no label `again`"
    break                       -- expect: error[break]
  end)
  break
end
