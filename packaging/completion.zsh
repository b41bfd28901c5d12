#compdef ohpcgen
local -a typed choices
typed=("${(@Q)words[2,CURRENT]}")
# Split --distro=leap as bash does.
if [[ $typed[-1] == --*=* ]] && compset -P 1 '*='; then
	typed=("${(@)typed[1,-2]}" "${typed[-1]%%=*}" "${typed[-1]#*=}")
fi
choices=(${(f)"$($words[1] complete -- "${typed[@]}" 2>/dev/null)"})
compadd -a choices || _files
