# ohpcgen beside its peers. It is a benchmark: only a wrong answer fails it, never a time.
.PHONY: bench

# BENCH narrows the run: make bench BENCH='spec roots'
bench: $(AFTER_DEPS)
	@$(MAKE) --no-print-directory $(PROGRAM) >&2
	@OHPCGEN=$(abspath $(PROGRAM)) tests/bench/run $(BENCH)
