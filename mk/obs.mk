# For osc's obfuscated passwords. Debian has no pkg-config module for it.
override LDLIBS += -lbz2
