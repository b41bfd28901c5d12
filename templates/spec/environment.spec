{{*has_compiler}}%ohpc_setup_compiler
{{*system}}export {C,CXX,F,FC}FLAGS="%{optflags}" LDFLAGS="%{?build_ldflags}"
{{*build_modules}}module load {{.}}
{{*build_env}}export {{variable}}={{value}}
{{*build_dir}}cd {{build_dir}}
