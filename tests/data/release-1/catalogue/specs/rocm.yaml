name: rocm
version: 5.0.2
summary: AMD's GPU compilers and libraries, from the site's own install
license: MIT
url: https://rocm.docs.amd.com
group: runtimes
level: standalone
only: arch == x86_64
build: {system: external}
external:
  # A sample layout: put your site's here, or build with --define 'site_root PATH'.
  root:
    if: el == 8
    then: /cvmfs/software.example.org/{{arch}}/rhel8/rocm-{{version}}
    else:
      if: el == 9
      then: /cvmfs/software.example.org/{{arch}}/rhel9/rocm-{{version}}
      else: /opt/rocm-{{version}}
  mounted: run
  must_exist: [bin/hipcc, llvm/bin/clang]
  links: [bin/hipcc, bin/hipconfig, bin/rocm-smi, bin/rocminfo, bin/rocprof,
          amdgcn, hip, hsa, include, lib, llvm, rocm_smi, rocprofiler, roctracer,
          hipblas, hipcub, hipfft, hiprand, hipsolver, hipsparse,
          rocblas, rocfft, rocprim, rocrand, rocsolver, rocsparse, rocthrust]
  sonames: [libamd_comgr.so.2, libhsa-runtime64.so.1, librocm-core.so.1, librocm_smi64.so.5]
module: {env: "ROCM_PATH={{prefix}}", prepend: "CMAKE_PREFIX_PATH={{prefix}}"}
scram:
  libs: amdhip64
  flags: SKIP_TOOL_SYMLINKS=1
