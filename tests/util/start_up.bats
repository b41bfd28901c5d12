#!/usr/bin/env bats
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"

@test "libcurl, libxml2 and libarchive are not loaded at start-up" {
	run -0 objdump -p "$OHPCGEN"
	contains "$output" libglib
	# What this lists needs a LATE line in net/libcurl.h, obs/libxml.h or source/libarchive.h.
	same "$(nm -Du "$OHPCGEN" | grep -E ' (curl_|xml|archive_)')" ''
}

@test "a library that cannot be opened stops only the commands that need it" {
	mkdir lib
	echo damaged >lib/libcurl.so.4
	export LD_LIBRARY_PATH=$PWD/lib
	run -0 ohpcgen spec papi
	run -2 ohpcgen resolve bash --distro alma9 --arch x86_64 --repo http://127.0.0.1:1/repo
	contains "$output" 'error: this command needs libcurl.so.4'
}
