# For a checkout of OpenHPC 1.x, between the defaults and its ohpcgen.yaml.
format: 1

matrix:
  distros: [centos7, sle12.4]
  # Up to 1.3.0, neither OHPC_macros nor a configuration names the families.
  compilers: [gnu, intel]
  mpis: [openmpi, mvapich2, impi]

compilers: {gnu: {}}
mpis: {openmpi: {}}

distros:
  centos7:
    {version: 7, classes: el, rpm: 4.11.3, obs_repository: CentOS_7,
     macros: [el7 1, centos_version 700, python3_version 3.4, __python /usr/bin/python]}
  sle12.4:
    {version: 12.4, classes: suse, rpm: 4.11.2, obs_repository: SLE_12,
     macros: [suse_version 1315, python3_version 3.4, __python /usr/bin/python,
              fillup_prereq fillup, insserv_prereq insserv]}
