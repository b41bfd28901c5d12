# For dlsym() in src/evaluate/shell.c, which glibc has had in libc itself only since 2.34.
override LDLIBS += -ldl
