name: tool
version: 1.0
summary: A sample tool
license: MIT
url: https://example.org/
group: dev-tools
level: standalone
build: {system: script}
