#!/usr/bin/env bats
# The service behind other services, under OBS's own bs_service and under osc.
# shellcheck disable=SC2016
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"
# shellcheck source=../lib/obs.bash
source "$ROOT/tests/lib/obs.bash"

setup_file() {
	OBS_LAB_ARCHS=x86_64 obs_start
	obs_install_services
	SERVICE_URL=$(sed -n 's/^OBS_SERVICE_URL=//p' "$OBS_LAB/env")
	export SERVICE_URL
	# Stands in for the services that fetch, extract or convert a file.
	echo '<service name="copy"><summary/><description/><parameter name="from"/><parameter name="to"/></service>' \
		>"$OBS_LAB/services/copy.service"
	printf '%s\n' '#!/bin/sh' 'cp "$2" "$6/$4"' | install /dev/stdin "$OBS_LAB/services/copy"
}

teardown_file() {
	obs_stop
}

setup() {
	isolate "$BATS_TEST_TMPDIR"
	describe lib <<<$'patches: fix.patch\nvariants: {plib: {level: mpi}}'
	mkdir package
	cp specs/lib.yaml package
	echo sample >package/fix.patch
}

# services [FROM=TO...]: writes package/_service, with a copy for each pair and then ohpcgen.
services() {
	local pair
	{
		echo '<services>'
		for pair; do
			echo "<service name='copy'><param name='from'>${pair%%=*}</param><param name='to'>${pair#*=}</param></service>"
		done
		echo "<service name='ohpcgen'${MODE:+ mode='$MODE'}/></services>"
	} >package/_service
}

# serve PACKAGE: sends ./package to the service daemon as the source server does; unpacks the reply.
serve() {
	rm -rf reply
	mkdir reply
	(cd package && find . -type f -printf '%P\n' | cpio --quiet -o -H newc) |
		curl -q -sSf --noproxy '*' -H 'Content-Type: application/x-cpio' -H Expect: --data-binary @- \
			"$SERVICE_URL/sourceupdate/sample/$1" | cpio --quiet -i -D reply
	[[ ! -e reply/_service_error ]] || ! cat reply/_service_error
}

@test "a file that two services have handled has the name after the last colon" {
	mv package/fix.patch package/raw
	services raw=_service:tar_scm:fix.patch
	serve lib
	[[ -e reply/_service:copy:tar_scm:fix.patch ]]
	contains "$(<reply/_service:ohpcgen:lib.spec)" fix.patch
}

@test "a description that a service wrote replaces the committed one" {
	sed 's/^version: .*/version: 2.0/' package/lib.yaml >package/newer
	services newer=lib.yaml
	serve lib
	grep -q '^Version: *2.0' reply/_service:ohpcgen:lib.spec
}

@test "a maintenance branch gets the variant and the description that its name starts with" {
	services
	serve plib.openSUSE_Leap_15.6
	[[ -s reply/_service:ohpcgen:plib.spec ]]
	echo 'a: b' >package/data.yaml
	serve lib.openSUSE_Leap_15.6
	[[ -s reply/_service:ohpcgen:lib.spec ]]
}

@test "under osc's local mode, a second run takes the checkout's newer patch" {
	unshare --mount true || skip 'osc looks for services in /usr/lib/obs/service alone'
	MODE=localonly services
	obs_api PUT /source/sample/_meta - <<<'<project name="sample"><title/><description/></project>'
	obs_api PUT /source/sample/lib/_meta - <<<'<package name="lib" project="sample"><title/><description/></package>'
	obs_osc co sample lib
	mkdir sample/lib/stack
	cp package/_service sample/lib
	cp package/{lib.yaml,fix.patch} sample/lib/stack
	cd sample/lib || return
	export -f obs_osc
	for text in first second; do
		echo $text >stack/fix.patch
		tar -cf stack.tar stack
		find stack | cpio --quiet -o -H newc >stack.obscpio
		PATH=$OBS_LAB/bin:$PATH unshare --mount bash -ec 'mount -t tmpfs none /usr/lib/obs
			ln -s "$OBS_LAB/services" /usr/lib/obs/service; obs_osc service run'
		same "$(<fix.patch)" $text
	done
}
