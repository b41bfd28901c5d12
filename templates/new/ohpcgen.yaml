# An ohpcgen workspace. Descriptions go in specs/NAME.yaml, and their patches in specs/NAME/.
# What is left out here comes from ohpcgen's installed defaults.
format: 1

{{#in_checkout}}
# The matrix comes from this checkout of OpenHPC.
{{/in_checkout}}
{{^in_checkout}}
# The series of OpenHPC whose distros and families to build for: 3 or 4.
openhpc: 3

# To choose your own. Each list takes the place of that series' list.
# matrix:
#   distros: [leap15.5, leap15.6, alma9, rocky9]
#   arches: [x86_64, aarch64]
#   compilers: [gnu14, intel]
#   mpis: [openmpi5, mpich, mvapich2, impi]
{{/in_checkout}}

# Where 'ohpcgen push' goes.
# obs:
#   api: https://obs.example.org
#   project: home:USER:stack

# To check against just what that project builds with, once it exists.
# environment: obs
# environments:
#   obs: {obs: "home:USER:stack"}
