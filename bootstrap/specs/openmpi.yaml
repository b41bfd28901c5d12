# prun and OpenPBS come only from OpenHPC.
extends: openmpi
switches: {pbs: false}
remove:
  uses: prun
  variants: openmpi-pmix
