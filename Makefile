# `make` works alone. `./configure` is optional, and writes only config.mk.
-include config.mk

VERSION := $(shell cat VERSION)
PREFIX ?= /usr/local
BUILD ?= build/default
PROGRAM ?= ohpcgen

PKG_CONFIG ?= pkg-config
MODULES := glib-2.0 jansson yaml-0.1 rpm libsolvext libsolv libcurl libxml-2.0 libarchive zlib
DEP_CFLAGS ?= $(shell $(PKG_CONFIG) --cflags $(MODULES))
# rpm.pc leaves out the spec parser, Debian has no module for bzip2, and before glibc 2.34 dlsym()
# has a library of its own.
DEP_LIBS ?= -lrpmbuild -lbz2 -ldl $(shell $(PKG_CONFIG) --libs $(MODULES))
CFLAGS ?= -O2 -g

WARNINGS := -Wall -Wextra -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes \
	-Wno-missing-field-initializers $(if $(WERROR),-Werror)
ALL_CPPFLAGS := -std=gnu11 -D_GNU_SOURCE -iquote src -DOHPCGEN_VERSION='"$(VERSION)"' \
	-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_68 -DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_68 \
	$(patsubst -I%,-isystem %,$(DEP_CFLAGS)) $(CPPFLAGS)

SOURCES := $(sort $(wildcard src/*/*.c src/*/*/*.c))
CLI_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter src/cli/%,$(SOURCES)))
CORE_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter-out src/cli/%,$(SOURCES)))
CORE := $(BUILD)/libohpcgen.a
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/*/test_*.c))
REPLAYS := $(patsubst tests/fuzz/fuzz_%.c,$(BUILD)/tests/fuzz/replay_%,$(wildcard tests/fuzz/fuzz_*.c))
LINK = @echo "  LD $@"; $(CC) $(CFLAGS) $(LDFLAGS) -Wl,--as-needed -o $@ $^ $(DEP_LIBS) $(LDLIBS)

.PHONY: all deps demo demo-obs check check-sanitized golden reference lint format clean
.SECONDARY:

all: $(PROGRAM)

$(PROGRAM): $(CLI_OBJECTS) $(CORE)
	$(LINK)

$(UNIT_TESTS): %: %.o $(CORE)
	$(LINK)

$(CORE): $(CORE_OBJECTS)
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/%.o: %.c VERSION
	@mkdir -p $(@D)
	@echo "  CC $<"
	@$(CC) $(ALL_CPPFLAGS) $(WARNINGS) $(CFLAGS) -MMD -MP -c -o $@ $<

-include $(wildcard $(BUILD)/src/*/*.d $(BUILD)/src/*/*/*.d $(BUILD)/tests/*/*.d)

# The flags above are read before `deps` has installed the libraries, so the goals that may follow
# it on one command line build in a make of their own.
AFTER_DEPS := $(filter deps,$(MAKECMDGOALS))

# With only a goal that runs no tests, as in `make deps demo`, the tools for tests are left out.
deps:
	tools/install-deps $(if $(filter-out deps all demo install rpm,$(MAKECMDGOALS)),,$(if $(word 2,$(MAKECMDGOALS)),build))

demo: $(AFTER_DEPS)
	@$(MAKE) --no-print-directory $(PROGRAM)
	./$(PROGRAM) spec scorep
	./$(PROGRAM) check-repos scorep scalasca otf2 opari2 cubelib cubew sionlib papi --env sample

demo-obs: $(AFTER_DEPS)
	@$(MAKE) --no-print-directory $(PROGRAM)
	@tools/demo-obs

# TESTS narrows the run: make check TESTS=tests/cells/query.bats
# TAG leaves, of the bats tests, only those with that tag: make check TAG=plain
TESTS ?= $(UNIT_TESTS) $(REPLAYS) \
	$(filter-out tests/install/% tests/real/%,$(wildcard tests/*/*.bats))

# The tests cannot reach the network, so Environment Modules is fetched before they start.
check: $(AFTER_DEPS)
	@tests/lib/environment-modules >/dev/null
	@$(MAKE) --no-print-directory $(PROGRAM) $(filter $(BUILD)/%,$(TESTS))
	@OHPCGEN=$(abspath $(PROGRAM)) OHPCGEN_DATA_DIR=$(CURDIR) tests/run $(if $(TAG),--tag $(TAG)) $(TESTS)

check-sanitized:
	@G_SLICE=always-malloc $(MAKE) --no-print-directory check BUILD=build/sanitized \
		PROGRAM=build/sanitized/ohpcgen \
		CFLAGS='-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all'

golden: $(PROGRAM)
	OHPCGEN=$(abspath $(PROGRAM)) OHPCGEN_DATA_DIR=$(CURDIR) tests/lib/render-golden tests/data/golden

reference: $(PROGRAM)
	OHPCGEN_DATA_DIR=$(CURDIR) tools/make-reference $(abspath $(PROGRAM)) docs/reference

# FILES narrows these two: make lint FILES=src/util/text.c
lint:
	@tools/lint check $(FILES) -- $(ALL_CPPFLAGS) $(WARNINGS)

format:
	@tools/lint format $(FILES) --

clean:
	rm -rf build ohpcgen

include $(wildcard mk/*.mk)
