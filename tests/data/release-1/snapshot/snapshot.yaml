# Written by 'ohpcgen snapshot'.
format: 1
sample: true
platforms:
  - distros: alma9
    arches: x86_64
    rules: obs
    obs_path:
      - "AlmaLinux:9/standard"
    names: alma9-x86_64.names
    repos:
      - name: "ohpc"
        packages: alma9-x86_64.ohpc.packages
      - name: "el9"
        packages: alma9-x86_64.el9.packages
