# libFuzzer on our own parsers. An input that crashes one is left in build/fuzz/; once that is
# mended, copy it to tests/fuzz/inputs/NAME/, where `make check` runs it from then on.
.PHONY: fuzz fuzz-run

FUZZ_SECONDS ?= 60
# With 0, libFuzzer picks one.
FUZZ_SEED ?= 0
FUZZERS ?= $(basename $(notdir $(wildcard tests/fuzz/fuzz_*.c)))
FUZZ_FLAGS := -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all

fuzz: $(AFTER_DEPS)
	@$(MAKE) --no-print-directory fuzz-run CC=clang BUILD=build/fuzz CFLAGS='$(FUZZ_FLAGS)' WERROR=

$(BUILD)/fuzz_%: $(BUILD)/tests/fuzz/fuzz_%.o $(BUILD)/tests/fuzz/intern.o $(CORE)
	$(LINK) -fsanitize=fuzzer

fuzz-run: $(addprefix $(BUILD)/,$(FUZZERS))
	@for name in $(FUZZERS:fuzz_%=%); do \
		mkdir -p $(BUILD)/corpus/$$name; \
		G_SLICE=always-malloc OHPCGEN_DATA_DIR=. $(BUILD)/fuzz_$$name -max_total_time=$(FUZZ_SECONDS) \
			-seed=$(FUZZ_SEED) -timeout=20 -max_len=4096 -artifact_prefix=$(BUILD)/$$name- \
			$(BUILD)/corpus/$$name tests/fuzz/inputs/$$name 2>$(BUILD)/$$name.log || \
			{ grep -v "^#[0-9]\|# Uses:" $(BUILD)/$$name.log | tail -n 60; exit 1; }; \
		echo "$$name: $$(tail -n 1 $(BUILD)/$$name.log)"; \
	done

# The same targets with a plain main(), as unit tests over the saved inputs.
$(BUILD)/tests/fuzz/replay_%: $(BUILD)/tests/fuzz/fuzz_%.o $(BUILD)/tests/fuzz/replay.o $(CORE)
	$(LINK)
