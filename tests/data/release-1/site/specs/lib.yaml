name: lib
version: 1.0
summary: A sample library
license: MIT
url: https://example.org/
group: serial-libs
level: compiler
uses: tool
build_requires: {if: site, then: zlib-devel}
build: {system: scons, compile_args: fast=1}
