#!/usr/bin/env bats
# bats file_tags=slow
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"
# shellcheck source=../lib/obs.bash
source "$ROOT/tests/lib/obs.bash"

setup_file() {
	OBS_LAB_ARCHS='x86_64 aarch64' obs_start
	obs_install_services
	OBS_LAB_ARCHS='x86_64 aarch64' obs_project base standard <<<'Type: spec'
}

teardown_file() {
	obs_stop
}

setup() {
	isolate "$BATS_TEST_TMPDIR"
	obs_workspace <<-END
		distros: [alma9, leap15.5]
		arches: [x86_64, aarch64]
		compilers: [gnu14, intel]
		skip: [compiler == intel and arch == aarch64]
	END
	describe lib <<<'level: compiler'
	tarball tool-1.0 | describe tool
}

teardown() {
	proxy_stop
}

push() {
	ohpcgen push --no-check --create-project "$@"
}

skip_also() {
	sed -i "s/skip: \[/&$1, /" ohpcgen.yaml
}

# code PACKAGE REPOSITORY/ARCH CODE
code() {
	obs_is_settled "$PROJECT" && obs_api GET "/build/$PROJECT/$2/$1/_status" | grep "code=\"$3\""
}

@test "the link layout has a parent that is not built, and a link for each family" {
	run -0 push
	same "$(obs_packages)" 'lib lib-gnu14 lib-intel tool'
	same "$(obs_files tool)" 'ohpcgen.files tool-1.0.tar.gz tool.spec'
	obs_file tool tool-1.0.tar.gz | cmp - upstream/tool-1.0.tar.gz
	same "$(obs_file lib lib.spec)" "$(ohpcgen spec lib)"
	same "$(obs_flags lib)" 'disable:*/*'
	same "$(obs_flags lib-gnu14)" ''
	same "$(obs_flags lib-intel)" 'disable:AlmaLinux_9/aarch64 disable:Leap_15.5/aarch64'
	contains "$(obs_api GET "/source/$PROJECT/lib-intel?view=info&parse=1")" '<name>lib-intel-ohpc<'
	contains "$(obs_api GET "/source/$PROJECT/_meta")" '<path project="base" repository="standard"'
}

@test "a second push only reads, in five requests on one connection" {
	proxy_start
	push --api "$PROXY"
	proxy_rules '{}'
	run -0 ohpcgen push --no-check --api "$PROXY"
	same "$output" "$PROJECT: 4 unchanged"
	same "$(proxy_count) $(proxy_count '"GET ')" '5 5'
	same "$(grep -o '"connection": [0-9]*' "$PROXY_DIR/requests" | sort -u | wc -l)" 1

	# On another machine, it needs neither the cache nor the tarball.
	rm -r "$XDG_CACHE_HOME" upstream
	run -0 push --api "$PROXY"
	same "$(proxy_count '"(PUT|POST|DELETE) ') $(obs_revision tool)" '0 1'
}

@test "--dry-run shows unified diffs and writes nothing" {
	run -0 push --dry-run
	contains "$output" "$PROJECT: 4 to create"
	run ! obs_api GET "/source/$PROJECT"
	push
	describe lib <<<$'level: compiler\nversion: 2.0'
	run -0 push --dry-run
	contains "$output" $'--- server/lib/lib.spec\n+++ workspace/lib/lib.spec\n@@'
	contains "$output" $'-Version:        1.0\n+Version:        2.0'
	same "$(obs_revision lib)" 1
	run -0 push --json
	same "$(jq -c '[.applied, (.packages[] | select(.action != "unchanged") | .name, .revision)]' \
		<<<"$output")" '[true,"lib","2"]'
}

@test "skip rules come and go as flags, with no revision, and other people's meta stays" {
	push
	obs_put tool _meta <<-END
		<package name="tool" project="$PROJECT"><title/><description/>
		<person userid="user1" role="maintainer"/><publish><disable/></publish>
		<build><disable repository="Leap_15.5" arch="x86_64"/></build></package>
	END
	cp ohpcgen.yaml before
	skip_also suse
	push
	same "$(obs_flags tool)" 'disable:Leap_15.5/aarch64 disable:Leap_15.5/x86_64'
	cp before ohpcgen.yaml
	push
	same "$(obs_flags tool)" 'disable:Leap_15.5/x86_64'
	same "$(obs_flags lib-gnu14)" ''
	contains "$(obs_file tool _meta)" '<person userid="user1" role="maintainer"'
	contains "$(obs_file tool _meta)" '<publish>'
	same "$(obs_revision tool) $(obs_revision lib) $(obs_revision lib-gnu14)" '1 1 1'
}

@test "other people's files are kept, even with --prune and --force" {
	push
	obs_put tool tool.changes <<<'- A change'
	run -0 push
	contains "$output" '4 unchanged'
	{ tarball tool-2.0 && echo 'version: 2.0'; } | describe tool
	run -0 push
	contains "$output" '+tool-2.0.tar.gz ~tool.spec ?tool-1.0.tar.gz'
	same "$(obs_files tool)" 'ohpcgen.files tool-1.0.tar.gz tool-2.0.tar.gz tool.changes tool.spec'
	push --prune --force
	same "$(obs_files tool)" 'ohpcgen.files tool-2.0.tar.gz tool.changes tool.spec'
}

@test "a generated file that was changed on the server stops the whole push" {
	push
	push
	{ ohpcgen spec lib && echo '# a hot fix'; } | obs_put lib lib.spec
	{ tarball tool-2.0 && echo 'version: 2.0'; } | describe tool
	run -1 push
	contains "$output" "error: lib/lib.spec was changed on the server; --force writes the workspace's"
	contains "$output" $'\n-# a hot fix'
	same "$(obs_revision lib) $(obs_revision tool)" '2 1'
	run -1 push --dry-run
	run -0 push --force
	same "$(obs_file lib lib.spec)" "$(ohpcgen spec lib)"
}

@test "a file of the same name that ohpcgen did not write is not overwritten" {
	push tool
	obs_put lib _meta <<<"<package name='lib' project='$PROJECT'><title/><description/></package>"
	obs_put lib lib.spec <<<'Name: lib'
	run -1 push
	contains "$output" 'lib/lib.spec was not written by ohpcgen'
	same "$(obs_file lib lib.spec)" 'Name: lib'
}

@test "only --prune deletes packages, and only those that are wholly ours" {
	push
	obs_put other _meta <<<"<package name='other' project='$PROJECT'><title/><description/></package>"
	rm specs/lib.yaml
	run -0 push
	contains "$output" '1 unchanged, 3 stale'
	push --prune tool
	push --prune --distro alma9
	obs_put lib notes <<<'mine'
	run -1 push --prune
	contains "$output" 'lib/notes was not written by ohpcgen; --force deletes it'
	same "$(obs_packages)" 'lib lib-gnu14 lib-intel other tool'
	obs_api DELETE "/source/$PROJECT/lib/notes"
	run -0 push --prune
	same "$(obs_packages)" 'other tool'
}

@test "a family that becomes skipped everywhere is disabled, until it is pruned" {
	push
	skip_also 'compiler == intel'
	push
	same "$(obs_flags lib-intel)" 'disable:*/*'
	push --prune
	same "$(obs_packages)" 'lib lib-gnu14 tool'
}

@test "a narrowed push takes away nothing that a full one made" {
	local layout
	for layout in link multibuild service; do
		push --layout $layout --project "$PROJECT:$layout"
		run -0 push --layout $layout --project "$PROJECT:$layout" --prune --distro alma9 \
			--arch x86_64 --compiler gnu14 --json
		same "$(jq -c '[.project.action, .packages[].action] | unique' <<<"$output")" '["unchanged"]'
	done
	run -2 push --layout multibuild --compiler gnu13
	contains "$output" "matrix, which lacks 'gnu13'"
	push --compiler gnu13 lib
	same "$(obs_packages)" 'lib lib-gnu13'
}

@test "the scheduler leaves out a flavor just where it is skipped" {
	skip_also 'compiler == gnu14 and suse and arch == x86_64'
	local layout project=$PROJECT
	for layout in multibuild service; do
		PROJECT=$project:$layout
		push --layout $layout --project "$PROJECT"
		same "$(obs_packages)" 'lib tool'
		eventually code lib:intel Leap_15.5/aarch64 excluded
		code lib:intel AlmaLinux_9/aarch64 excluded
		code lib:intel Leap_15.5/x86_64 unresolvable
		code lib Leap_15.5/x86_64 excluded
		code lib Leap_15.5/aarch64 unresolvable
		code lib AlmaLinux_9/x86_64 unresolvable
	done
}

@test "a change of layout does not leave a file behind that would steer the build" {
	push --layout multibuild
	run -1 push --force
	contains "$output" 'lib/_multibuild is no longer wanted, and would steer the build; --prune'
	push --prune
	same "$(obs_files lib)" 'lib.spec ohpcgen.files'
}

@test "a tarball is uploaded only after its checksum is verified" {
	echo tampered >>upstream/tool-1.0.tar.gz
	run -2 push
	contains "$output" 'nothing was pushed'
	run ! obs_api GET "/source/$PROJECT"
	describe tool <<<"sources: ['file://$PWD/upstream/tool-1.0.tar.gz']"
	run -2 push
	contains "$output" "specs/tool.yaml:1:11: error: 'tool-1.0.tar.gz' has no sha256"
	sed -i 's/^obs: {/&tarballs: download, /' ohpcgen.yaml
	push
	same "$(obs_files tool)" '_service ohpcgen.files tool.spec'
	eventually obs_file tool '_service:download_files:tool-1.0.tar.gz?expand=1'
}

@test "a download that fails on the server fails this push and the next" {
	rm upstream/*.tar.gz
	local attempt
	for attempt in created unchanged; do
		run -1 push tool --tarballs download
		contains "$output" "1 $attempt"
		contains "$output" 'its source service failed'
		contains "$output" tool-1.0.tar.gz
	done
}

@test "local files and constraints go with the spec" {
	mkdir specs/tool
	echo 'a patch' >'specs/tool/fix+é.patch'
	describe tool <<-END
		$(tarball tool-1.0)
		patches: [fix+é.patch]
		constraints: {disk: 20 GB, cpu_flags: avx2, arch: {arm64: {memory: 4G, jobs: 2}}}
	END
	push tool
	same "$(obs_file tool 'fix%2B%C3%A9.patch')" 'a patch'
	same "$(obs_file tool _constraints | tr -d ' \n')" '<constraints><hardware><cpu><flag>avx2</flag></cpu><disk><sizeunit="G">20</size></disk></hardware><overwrite><conditions><arch>aarch64</arch></conditions><hardware><jobs>2</jobs><memory><sizeunit="G">4</size></memory></hardware></overwrite></constraints>'
	run -0 push tool --no-cache
	contains "$output" '1 unchanged'
}

@test "a sandbox that the front end would refuse is named, and only by push" {
	describe tool <<<'constraints: {sandbox: qemu}'
	ohpcgen spec tool
	run -2 push tool
	contains "$output" "tool.yaml:"
	contains "$output" "OBS refuses the sandbox 'qemu'"
}

@test "what is sent is valid by OBS's schemas" {
	[[ ${OBS_SCHEMAS:-} ]] || skip 'set OBS_SCHEMAS'
	proxy_start
	local sandbox layout file
	# The server has the files of lib and tool from other tests, so those would not be sent.
	rm specs/*
	{ tarball leveled-1.0 && echo 'level: compiler'; } | describe leveled
	for sandbox in chroot kvm lxc xen secure; do
		describe "in-$sandbox" <<-END
			constraints: {sandbox: $sandbox, disk: 1G, memory: 2 MiB, physical_memory: 3T, jobs: 4,
			  processors: 5, cpu_flags: [sse2], host_labels: [big], linux: "5.14",
			  arch: {aarch64: {memory: 16G}}}
		END
	done
	echo 'Prefer: ours' >prjconf
	for layout in link multibuild service; do
		push --api "$PROXY" --layout $layout --tarballs download --prjconf prjconf --prune
	done
	for file in _meta _link _multibuild _service _constraints; do
		(($(proxy_count "PUT .*/$file") > 0))
	done
	OBS_API=$PROXY run ! obs_put leveled _constraints <<<'<constraints><sandbox>zvm</sandbox></constraints>'
}

@test "awkward prose is read back unchanged from the meta" {
	rm specs/*
	"$ROOT/tests/lib/obs-prose" write 1 12
	push
	"$ROOT/tests/lib/obs-prose" check "$OBS_API/source/$PROJECT"
	run -0 push --no-cache
	same "$output" "$PROJECT: 12 unchanged"
	[[ ! -e ran ]]
}

@test "a site that refuses the search is asked for each package" {
	proxy_start
	push
	rm specs/lib.yaml
	proxy_rules '{"forbid": "GET /search/"}'
	run -0 push --api "$PROXY" --prune
	contains "$output" '1 unchanged, 3 deleted'
}

@test "--create-project stops at someone's path entry, and at their edit of its config" {
	echo 'Prefer: ours' >prjconf
	local arguments=(--prjconf prjconf --distro alma9 tool) config=/source/$PROJECT/_config
	obs_project "$PROJECT" AlmaLinux_9 base/standard base/theirs <<<$'# J\xf6rg'
	run -1 push "${arguments[@]}"
	contains "$output" "$PROJECT/_meta has a path entry that the environment lacks; --force"
	contains "$output" '-    <path project="base" repository="theirs"/>'
	same "$(obs_packages)" ''
	push --force "${arguments[@]}"

	obs_api GET "$config" | sed 's/$/\r/' | obs_api PUT "$config" -
	echo 'Prefer: newer' >prjconf
	push "${arguments[@]}"
	obs_api GET "$config" | sed '/^Prefer/a Ignore: theirs' | obs_api PUT "$config" -
	run -1 push "${arguments[@]}"
	contains "$output" "$PROJECT/_config was changed on the server inside ohpcgen's block"
	contains "$output" $'\n-Ignore: theirs'
	push --force "${arguments[@]}"
	same "$(obs_api GET "$config" | grep -av '^%\|ohpcgen')" $'# J\xf6rg\nPrefer: newer'
}

@test "--create-project keeps other people's repositories and config" {
	obs_project "$PROJECT" extra <<<$'Prefer: theirs\nMacros:\n%theirs 1'
	printf 'Prefer: ours\nMacros:\n%%ours 1\n' >prjconf
	push --prjconf prjconf --distro alma9 tool
	run -0 push --prjconf prjconf --distro alma9 tool --json
	same "$(jq -r .project.action <<<"$output")" unchanged
	contains "$(obs_api GET "/source/$PROJECT/_meta")" '<repository name="extra">'
	read_config() {
		obs_api GET "/build/$PROJECT/$1/_buildconfig" >config
		perl -I/usr/lib/obs-build -MBuild -e '$c = Build::read_config("x86_64", "config");
			print "@{$c->{prefer}} ", Build::Rpm::parse($c, ["Name: x%{?theirs}y%{?ours}"])->{name}'
	}
	same "$(read_config AlmaLinux_9)" 'theirs ours x1y1'
	contains "$(read_config extra)" 'theirs x1y'
	run -0 ohpcgen push --no-check tool
	contains "$output" "builds nothing for Leap_15.5; --create-project adds that"
}

@test "a hand-written spec is pushed in either layout" {
	mkdir -p components/libs/old/{SPECS,SOURCES}
	echo data >components/libs/old/SOURCES/extra.txt
	cat >components/libs/old/SPECS/old.spec <<-'END'
		%define ohpc_compiler_dependent 1
		%{!?compiler_family:%global compiler_family gnu9}
		Name: old-%{compiler_family}
		Version: 1
		Release: 1
		Summary: Old
		License: MIT
		Source0: https://example.org/old-1.tar.gz
		%description
	END
	push components/libs/old --layout multibuild
	same "$(obs_files old)" '_multibuild _service extra.txt ohpcgen.files old.spec'
	is_named() {
		obs_api GET "/source/$PROJECT/$1?view=info&parse=1" | grep "<name>$2<"
	}
	eventually is_named old:intel old-intel
	is_named old old-gnu14
	push components/libs/old --prune
	eventually is_named old-intel old-intel
}

@test "the service layout reports a spec that is not the one checked, and a failure" {
	run -0 push --layout service
	same "$(obs_files lib)" '_service lib.yaml ohpcgen.files ohpcgen.lock'
	cp "$OBS_LAB/services/ohpcgen" service
	cat >"$OBS_LAB/services/ohpcgen" <<-END
		#!/bin/bash
		[[ ! -e tool.yaml ]] || { echo 'out of ink'; exit 1; }
		$PWD/service "\$@" && echo '# an older template' >>"\${@: -1}/lib.spec"
	END
	echo '# touched' | tee -a specs/*.yaml
	run push --layout service
	cp service "$OBS_LAB/services/ohpcgen"
	same "$status" 1
	contains "$output" "lib: the server's _service:ohpcgen:lib.spec is not the one that was checked"
	contains "$output" '-# an older template'
	contains "$output" 'out of ink'
	run -1 push --layout service
	contains "$output" '2 unchanged'
	run -1 ohpcgen status --watch tool
	contains "$output" 'out of ink'
}

@test "osc runs the service in a checkout, and gets the spec that the server wrote" {
	unshare --mount true || skip 'osc looks for services in /usr/lib/obs/service alone'
	push --layout service lib
	obs_osc co "$PROJECT" lib
	cd "$PROJECT/lib" || return
	export -f obs_osc
	# shellcheck disable=SC2016 # the inner shell expands it
	PATH=$OBS_LAB/bin:$PATH unshare --mount bash -ec 'mount -t tmpfs none /usr/lib/obs
		ln -s "$OBS_LAB/services" /usr/lib/obs/service; obs_osc service run'
	obs_file lib '_service:ohpcgen:lib.spec?expand=1' | cmp - _service:ohpcgen:lib.spec
	contains "$(<_service:ohpcgen:_multibuild)" '<flavor>intel</flavor>'
}

@test "a failing check stops the push" {
	describe tool <<<'build_requires: no-such-thing'
	run -1 ohpcgen push --create-project --env sample tool
	contains "$output" no-such-thing
	contains "$output" 'nothing was pushed'
	run ! obs_api GET "/source/$PROJECT"
}

@test "packages that the check counted on, and that the project lacks or has older, are named" {
	describe mid <<<'uses: tool'
	describe top <<<'uses: mid'
	local checked=(ohpcgen push --create-project --env sample --distro alma9 --arch x86_64)
	run -0 "${checked[@]}" top
	contains "$output" $'that this push leaves out: mid tool\n'
	run -0 "${checked[@]}" top mid tool
	lacks "$output" 'leaves out'
	describe mid <<<$'uses: tool\nversion: 2.0'
	run -0 "${checked[@]}" top
	contains "$output" $'that this push leaves out: mid\n'
}

@test "what is missing or wrong is named before anything is sent" {
	run -2 ohpcgen push --no-check
	contains "$output" "has no project '$PROJECT' that you can read; --create-project makes it"
	run -2 push --project 'home:a b'
	contains "$output" "OBS does not take 'home:a b'"
	run -2 push --message $'\xf6'
	contains "$output" '--message is not UTF-8'
	run -2 push --layout links
	contains "$output" "did you mean 'link'?"
	describe lib-intel </dev/null
	run -2 push
	contains "$output" "would both be the OBS package 'lib-intel'"
	sed -i 's/^obs: .*/obs: {}/' ohpcgen.yaml
	run -2 push
	contains "$output" 'no OBS server is configured'
	run -2 push --api "$OBS_API"
	contains "$output" 'no OBS project is configured'
}
