# For a checkout of OpenHPC 2.x, between the defaults and its ohpcgen.yaml.
format: 1

matrix:
  distros: [leap15.3, rocky8]

distros:
  leap15.3: {version: 15.3, classes: [leap, suse], rpm: 4.14.3, obs_repository: Leap_15}

environments:
  default:
    distros:
      leap15: {variables: {ohpc_series: 2}}
