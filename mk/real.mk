# Real builds, from Debian's source packages. The tests cannot reach the network, so these are
# fetched before they start.
.PHONY: check-real check-scorep check-rpm-versions check-easyconfigs opari2-source

# What check-real has built stays here, so that a narrower run can build on it.
REAL_STACK ?= build/real

# REAL narrows a run: make check-real REAL='metis|hwloc'
REAL_BATS = OHPCGEN=$(abspath $(PROGRAM)) bats --tap --timing --print-output-on-failure \
	$(if $(REAL),--filter '$(REAL)')

check-real: $(AFTER_DEPS)
	@$(MAKE) --no-print-directory $(PROGRAM)
	@dpkg -s $$(cat tests/real/packages.txt) >/dev/null || \
		{ echo 'install the packages in tests/real/packages.txt first' >&2; exit 1; }
	@for name in $$(awk '!/^#/ { print $$1 }' tests/real/debian-names); do \
		tests/real/archive $$name >/dev/null || exit; done
	REAL_STACK=$(abspath $(REAL_STACK)) $(REAL_BATS) tests/real/stack.bats

# SCOREP_SOURCES is a folder with the release tarballs of Score-P and its four libraries.
check-scorep: $(AFTER_DEPS)
	$(if $(SCOREP_SOURCES),,$(error name the folder with the tarballs: make $@ SCOREP_SOURCES=DIR))
	@$(MAKE) --no-print-directory $(PROGRAM)
	@tests/real/debian-source papi >/dev/null
	@for suite in bookworm bullseye; do tests/real/debian-root $$suite || exit; done
	SCOREP_SOURCES=$(abspath $(SCOREP_SOURCES)) $(REAL_BATS) tests/real/scorep.bats

check-rpm-versions: $(AFTER_DEPS)
	@$(MAKE) --no-print-directory $(PROGRAM)
	@for name in opari2 metis hwloc; do tests/real/archive $$name >/dev/null || exit; done
	@for suite in bullseye trixie; do tests/real/debian-root $$suite || exit; done
	$(REAL_BATS) tests/real/rpm-versions.bats

# EASYCONFIGS is a checkout of easybuild-easyconfigs.
check-easyconfigs: $(AFTER_DEPS)
	$(if $(EASYCONFIGS),,$(error name a checkout of easybuild-easyconfigs: make $@ EASYCONFIGS=DIR))
	@$(MAKE) --no-print-directory $(PROGRAM)
	@for name in $$(grep -o '[a-z-]*/bookworm' tests/real/easyconfigs.bats); do \
		tests/real/debian-source $$name >/dev/null || exit; done
	EASYCONFIGS=$(abspath $(EASYCONFIGS)) $(REAL_BATS) tests/real/easyconfigs.bats

# Without it, as on a machine that is not Debian, its test says that it was skipped.
opari2-source: $(AFTER_DEPS)
	@tests/real/debian-source opari2 >/dev/null || true

check: $(if $(filter tests/build/opari2.bats,$(TESTS)),opari2-source)
