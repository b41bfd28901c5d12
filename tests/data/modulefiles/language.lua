local name, version = "Sample", '1.2'
local root = pathJoin("/apps/", name:lower(), nil, "/" .. version, "")
local paths = { bin = root .. "/bin", "one", "two"; ["lib"] = "lib64" }
--[[ setenv("NEVER_A", "1")
]]
setenv(string.upper(name) .. "_DIR", root)
setenv("FROM_TABLE", paths.bin .. ":" .. paths["lib"] .. ":" .. paths[2])
setenv("FROM_ENV", os.getenv("SAMPLE_DIR") .. "/etc")
setenv("ESCAPES", "a\"b \65\x42 \z
                   c" .. 3)
setenv("OWN_NAME", myModuleName() .. " " .. myModuleVersion() .. " " .. myModuleFullName())
setenv("UP", pathJoin(root, "../other/./x"))
do
    local root = "/inner"
    setenv("INNER", root)
end
setenv("OUTER", root)
for _, part in ipairs({ "one", "two" }) do
    prepend_path("SAMPLE_PATH", pathJoin(root, part))
end
append_path{ "COMMAS", "a,b", delim = "," }
local function unused(a, ...)
    setenv("NEVER_B", a)
    return 1
end
if version == "1.1" then
    setenv("NEVER_C", "1")
elseif mode() == "load" and not (false or name ~= "Sample") then
    setenv("CHOSEN", "second")
else
    setenv("NEVER_D", "1")
end
setenv("CHOICE", isDir("/no/such/folder") and "there" or "absent")
family "sample"
if version then return end
setenv("NEVER_E", "1")
