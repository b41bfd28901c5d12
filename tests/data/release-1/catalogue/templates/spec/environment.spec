{{*has_compiler}}%ohpc_setup_compiler
{{*build_modules}}module load {{.}}
{{*build_env}}export {{variable}}={{value}}
{{*build_dir}}cd {{build_dir}}
