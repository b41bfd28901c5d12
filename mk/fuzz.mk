# libFuzzer on our own parsers. An input that crashes one is left in build/fuzz/; once that is
# mended, copy it to tests/fuzz/inputs/NAME/, where `make check` runs it from then on.
.PHONY: fuzz fuzz-run

FUZZ_SECONDS ?= 60
# With 0, libFuzzer picks one.
FUZZ_SEED ?= 0
FUZZERS ?= $(basename $(notdir $(wildcard tests/fuzz/fuzz_*.c)))
FUZZ_FLAGS := -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all

# The parsers need only a third of the program.
fuzz: $(AFTER_DEPS)
	@$(MAKE) --no-print-directory fuzz-run CC=clang BUILD=build/fuzz CFLAGS='$(FUZZ_FLAGS)' WERROR= \
		SOURCES="$$(tools/sources-for tests/fuzz | xargs)"

$(BUILD)/fuzz_%: $(BUILD)/tests/fuzz/fuzz_%.o $(BUILD)/tests/fuzz/intern.o $(CORE)
	$(LINK) -fsanitize=fuzzer

fuzz-run: $(FUZZERS:fuzz_%=fuzz-run-%)

# They are all built first, so that none has to share its seconds with the compiler.
fuzz-run-%: $(addprefix $(BUILD)/,$(FUZZERS))
	@mkdir -p $(BUILD)/corpus/$*
	@G_SLICE=always-malloc OHPCGEN_DATA_DIR=. $(BUILD)/fuzz_$* -max_total_time=$(FUZZ_SECONDS) \
		-seed=$(FUZZ_SEED) -timeout=20 -max_len=4096 -artifact_prefix=$(BUILD)/$*- \
		$(BUILD)/corpus/$* tests/fuzz/inputs/$* 2>$(BUILD)/$*.log || \
		{ grep -v "^#[0-9]\|# Uses:" $(BUILD)/$*.log | tail -n 60; exit 1; }
	@echo "$*: $$(tail -n 1 $(BUILD)/$*.log)"

# The same targets with a plain main(), as unit tests over the saved inputs.
$(BUILD)/tests/fuzz/replay_%: $(BUILD)/tests/fuzz/fuzz_%.o $(BUILD)/tests/fuzz/replay.o $(CORE)
	$(LINK)
