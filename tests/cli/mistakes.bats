#!/usr/bin/env bats
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"

@test "a new user's mistake on the command line is told what to do next" {
	mkdir empty
	while IFS='|' read -r typed advice; do
		read -ra words <<<"$typed"
		run -2 ohpcgen "${words[@]}" </dev/null
		contains "$output" "$advice"
	done <<-'END'
		version|did you mean '--version'?
		--distro alma9 check|name the command first
		spec gsl-gnu14-ohpc|did you mean 'gsl'?
		spec mine|enter its workspace
		lint gsl --changed main|enter one, or give -C DIR
		import x.src.rpm|give a .spec or an .eb file
		resolve nothing --env sample|choose a real environment with --env
		bump gsl 9|'ohpcgen init DIR --copy gsl'
		new foo file:///nowhere/foo-1.tar.gz|give it with --from FILE
		fetch gsl --offline|give --mirror DIR
		verify empty|name the RPMs themselves
		publish empty -o www|name the folder that 'ohpcgen build' wrote
		check-modules|what 'ohpcgen check-modules --inventory' prints
	END
}

@test "and so is one in a description" {
	while IFS='|' read -r line advice; do
		describe lib <<<"$line"
		run -2 ohpcgen spec lib
		contains "$output" "$advice"
	done <<-'END'
		args: [--enable-x]|if it belongs to 'build', indent it under that
		depends: [zlib]|the manual's reference lists the keys
		build: cmake|takes a map such as {system: ...}
		uses: [gsl]|give it 'level: compiler'
		uses: [openssl]|A package of the distro goes in 'build_requires'
	END
}
