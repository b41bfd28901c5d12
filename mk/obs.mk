# For osc's obfuscated passwords. Debian has no pkg-config module for it.
override LDLIBS += -lbz2

.PHONY: demo-obs
demo-obs: $(AFTER_DEPS)
	@$(MAKE) --no-print-directory $(PROGRAM)
	@tools/demo-obs
