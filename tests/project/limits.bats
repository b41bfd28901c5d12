#!/usr/bin/env bats
# bats file_tags=plain
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"

refused() {
	run -2 capped spec lib
}

@test "a description past a limit is refused, under a memory cap" {
	describe lib <<<"description: $(head -c 1100000 /dev/zero | tr '\0' a)"
	refused
	contains "$output" 'larger than the limit of 1024 KiB'
	describe lib <<<"requires: $(head -c 100000 /dev/zero | tr '\0' '[')"
	refused
	contains "$output" 'past the limit of 64 levels'
	describe lib < <(
		echo 'a0: &a0 [x, x, x, x, x, x, x, x, x]'
		for i in {1..12}; do echo "a$i: &a$i [$(printf "*a$((i - 1)), %.0s" {1..9})]"; done
	)
	refused
	contains "$output" 'what anchors and aliases repeat counts too'
	describe lib <<<'requires: &self [*self]'
	refused
	contains "$output" "no finished anchor '&self'"
	describe lib < <(
		printf 'conditions:\n  c0: suse\n'
		for i in {1..25}; do echo "  c$i: c$((i - 1)) or not c$((i - 1))"; done
	)
	refused
	contains "$output" 'past the limit of'
}

@test "an endless file is refused" {
	describe lib </dev/null
	ln -sf /dev/zero specs/lib.yaml
	refused
	contains "$output" 'larger than the limit of 1024 KiB'
}

@test "JSON that nests too deep is refused" {
	describe lib </dev/null
	rm specs/lib.yaml
	{ printf '{"requires": ' && head -c 500000 /dev/zero | tr '\0' '['; } >specs/lib.json
	refused
	contains "$output" 'specs/lib.json:1:'
	contains "$output" depth
}

@test "templates that multiply are refused" {
	describe lib </dev/null
	mkdir -p templates/build
	for level in {1..30}; do
		printf '{{> build/t%s.spec}}' $((level + 1)) $((level + 1)) >"templates/build/t$level.spec"
	done
	echo '{{> build/t1.spec}}' >templates/build/script.spec
	for leaf in '' "$(printf '%01000d' 0)"; do
		printf %s "$leaf" >templates/build/t31.spec
		refused
		contains "$output" 'limit of'
	done
}

@test "a newer format is refused by name" {
	describe lib <<<$'format: 2\nnovelty: true'
	refused
	contains "$output" 'specs/lib.yaml:1:9: error:'
	lacks "$output" novelty
}

@test "a full disk is an error, and leaves no part of a file" {
	run -2 bash -c "'$OHPCGEN' spec scorep >/dev/full"
	contains "$output" 'No space left on device'

	mkdir small
	# shellcheck disable=SC2016 # the inner shell expands it
	run -0 unshare --map-root-user --mount bash -c 'mount -t tmpfs -o size=32k small small
		mkdir small/scorep && echo earlier >small/scorep/scorep.spec
		"$OHPCGEN" spec papi otf2 cubew scorep scalasca -o small
		echo "status $?"; find small -type f -exec grep -H "" {} +'
	contains "$output" 'No space left on device'
	same "${output#*status }" $'2\nsmall/scorep/scorep.spec:earlier'
}

@test "a full or unwritable cache changes no answer" {
	check=(check-repos otf2 --distro alma9 --env sample --json)
	mkdir small
	# shellcheck disable=SC2016 # the inner shell expands it
	run -0 --separate-stderr unshare --map-root-user --mount bash -c \
		'mount -t tmpfs -o size=4k small small && XDG_CACHE_HOME=$PWD/small "$OHPCGEN" "$@"' _ "${check[@]}"
	same "$output" "$(ohpcgen "${check[@]}")"
	same "$(XDG_CACHE_HOME=/dev/null/cache ohpcgen "${check[@]}")" "$output"
}
