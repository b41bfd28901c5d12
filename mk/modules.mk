# The tests cannot reach the network, so Environment Modules is fetched before they start.
.PHONY: test-tools
test-tools: $(AFTER_DEPS)
	@tests/lib/environment-modules >/dev/null

check: test-tools
