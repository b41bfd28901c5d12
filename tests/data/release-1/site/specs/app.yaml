name: app
version: 1.0
summary: A sample program
license: MIT
url: https://example.org/
group: dev-tools
level: compiler
build: {system: script}
