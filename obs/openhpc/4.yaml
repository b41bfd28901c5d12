# For 'openhpc: 4', between the defaults and a workspace's ohpcgen.yaml.
format: 1

matrix:
  distros: [alma10, rocky10, openeuler24.03]
  compilers: [gnu15, intel]
