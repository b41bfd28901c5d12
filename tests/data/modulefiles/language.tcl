#%Module
set name Sample; set version 1.2
set root [file join /apps [string tolower $name] ${version}/]
set dirs(bin) $root/bin
set key bin
# A comment that goes on \
setenv NEVER_A 1
setenv [string toupper $name]_DIR $root
setenv FROM_ARRAY $dirs($key)
setenv FROM_ENV $::env(SAMPLE_DIR)/etc
setenv ESCAPES "a\$b \[c\] \x41\102\u0043 $"
setenv BRACED {$not [run]}
setenv CONTINUED \
    value
setenv PARENT [file dirname $root]/[file tail $root]
setenv OWN_NAME [module-info name]
append root /x y
setenv APPENDED $root
foreach part [list one two] { prepend-path SAMPLE_PATH $root/$part }
append-path SAMPLE_PATH /three:/four
prepend-path --delim=, COMMAS a,b
if {$version eq "1.1"} {
    setenv NEVER_B 1
} elseif {$version == 1.2 && !(0 || $name ne {Sample})} then {
    setenv CHOSEN second
} else {
    setenv NEVER_C 1
}
if [module-info mode remove] { setenv NEVER_D 1 }
if { [ expr [module-info mode load] || [module-info mode display] ] } { setenv LOADING 1 }
setenv CHOICE [expr {[file isdirectory /no/such/folder] ? "there" : "absent"}]
setenv {*}{EXPANDED yes}
module use --append /more/modules
continue
setenv NEVER_E 1
