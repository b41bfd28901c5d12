# Real builds, from Debian's source packages. The tests cannot reach the network, so these are
# fetched before they start.
.PHONY: check-real opari2-source

REAL_SOURCES := opari2 metis hwloc papi gsl openblas otf2 hdf5 netcdf

# REAL narrows the run: make check-real REAL='metis|hwloc'
check-real: $(AFTER_DEPS)
	@$(MAKE) --no-print-directory $(PROGRAM)
	@for name in $(REAL_SOURCES); do tests/real/debian-source $$name >/dev/null || exit; done
	OHPCGEN=$(abspath $(PROGRAM)) bats --tap --timing --print-output-on-failure \
		$(if $(REAL),--filter '$(REAL)') tests/cli/real.bats tests/real/stack.bats

# Without it, as on a machine that is not Debian, its test says that it was skipped.
opari2-source: $(AFTER_DEPS)
	@tests/real/debian-source opari2 >/dev/null || true

check: $(if $(filter tests/cli/real.bats,$(TESTS)),opari2-source)
