{{! What `ohpcgen new` writes. Each value is ready to stand in YAML, or null when it is unknown. }}
name: {{name}}
{{#version}}
version: {{version}}{{#version_doubt}}  # FIXME: {{version_doubt}}{{/version_doubt}}
{{/version}}
{{^version}}
version: FIXME
{{/version}}
{{#summary}}
summary: {{summary}}
{{/summary}}
{{^summary}}
summary: FIXME
{{/summary}}
{{#license}}
license: {{license}}
{{/license}}
{{^license}}
license: FIXME{{#license_file}}  # see {{license_file}}{{#license_guess}}, which reads like {{license_guess}}{{/license_guess}}{{/license_file}}
{{/license}}
{{#homepage}}
url: {{homepage}}
{{/homepage}}
{{^homepage}}
url: https://FIXME.invalid/
{{/homepage}}
group: FIXME  # such as dev-tools, io-libs, parallel-libs, perf-tools, serial-libs
{{#level}}
level: {{level}}
{{/level}}
{{^level}}
level: compiler  # FIXME: standalone, compiler or mpi{{#mentions_mpi}}; its build files mention MPI{{/mentions_mpi}}
{{/level}}
sources:
{{#git}}
  - git: {{git}}
    tag: {{tag}}{{#address_is_fixed}}  # FIXME: bump needs the version's placeholder here{{/address_is_fixed}}
{{#commit}}
    commit: {{commit}}
{{/commit}}
{{/git}}
{{^git}}
  - url: {{url}}{{#address_is_fixed}}  # FIXME: bump needs the version's placeholder here{{/address_is_fixed}}
{{/git}}
{{#file}}
    file: {{file}}
{{/file}}
    sha256: {{sha256}}
{{#source_dir}}
source_dir: {{source_dir}}
{{/source_dir}}
# FIXME: what it needs, in 'uses' (from the stack), 'build_requires' and 'requires'
build:
{{#system}}
  system: {{system}}{{#home_made_configure}}  # FIXME: its configure is not from Autoconf, and may take other options{{/home_made_configure}}
{{/system}}
{{^system}}
  system: script  # FIXME: no known build system; write 'compile' and 'install'
{{/system}}
{{#other_systems}}
  # It also has files for: {{other_systems}}
{{/other_systems}}
{{#dir}}
  dir: {{dir}}
{{/dir}}
{{#autoreconf}}
  autoreconf: true
{{/autoreconf}}
{{#docs}}
docs: [{{docs}}]
{{/docs}}
