name: wave
version: 2.4
release: 3
summary: Solves the wave equation
description: |
  Wave follows a ripple across a pond, on as many
  processors as there are.
license: MIT
url: https://example.org/wave
group: parallel-libs
level: mpi
sources: https://example.org/wave-{{version}}.tar.gz
patches:
  - {why: The default sea is too calm to test with., then: greeting.patch}
switches: {fourier: false}
uses:
  - {if: with(fourier), then: fftw >= 3.3}
build_requires: [bison, bzip2-devel]
requires: perl
build:
  system: autotools
  args:
    - --disable-static
    - --with-pond=deep and cold
    - {if: with(fourier), then: --with-fftw=$FFTW_DIR}
    - {if: arch == x86_64, then: --enable-avx}
  self_test: true
  before_configure:
    - if: compiler == intel
      why: Its sums drift apart without this.
      then: export CFLAGS="$CFLAGS -fp-model strict"
  after_install: sed -i 's/rough/100% rough/' {{staged}}/bin/wave
module:
  env: WAVE_DEPTH=12
  prepend: WAVE_PLUGINS=share/wave
  lines: conflict ripple
docs: README
scriptlets: {post: echo "wave is installed"}
