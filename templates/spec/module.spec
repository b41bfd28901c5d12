mkdir -p %{buildroot}%{module_dir}{{#supplies_mpi}} %{buildroot}%{OHPC_MODULEDEPS}/%{compiler_family}-{{supplies_mpi}}{{/supplies_mpi}}{{#supplies_compiler}} %{buildroot}%{OHPC_MODULEDEPS}/{{supplies_compiler}}{{/supplies_compiler}}
{{*is_default}}printf '%%s\n' '#%%Module1.0' 'set ModulesVersion "{{> module/version.spec}}"' > %{buildroot}%{module_dir}/.version
{{^is_lua}}
printf '%%s\n' '#%%Module1.0' 'set ModulesVersion "{{> module/version.spec}}"' > %{buildroot}%{module_dir}/.version.{{> module/version.spec}}
{{/is_lua}}
cat > %{buildroot}%{module_file} <<'EOF'
{{>*head_template}}
EOF
{{#has_prefix}}
{{#lists_every_folder}}
{{> format1/prune.spec}}
{{/lists_every_folder}}
{{^lists_every_folder}}
{{> module/folders.spec}}
{{/lists_every_folder}}
{{^external}}
{{*own_folders}}ls -d {{.}}
{{/external}}
{{/has_prefix}}
{{^lists_every_folder}}
{{#has_settings}}
cat >> %{buildroot}%{module_file} <<'EOF'
{{>*settings_template}}
EOF
{{/has_settings}}
{{/lists_every_folder}}
