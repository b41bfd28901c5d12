#!/usr/bin/env bats
# What a server sends in place of a file is never taken for it.
# shellcheck disable=SC2154

load ../lib/common
load ../lib/repos

setup() {
	isolate "$BATS_TEST_TMPDIR"
	serve www
	mkdir -p etc/yum.repos.d
}

teardown() {
	stop_servers
}

# metalink CURRENT EARLIER MIRROR...: for the repomd.xml of those two folders of www.
metalink() {
	hashes() {
		for type in md5 sha256; do
			echo "<hash type=\"$type\">$("${type}sum" "www/$1/repodata/repomd.xml" | cut -d ' ' -f 1)</hash>"
		done
	}
	echo '<metalink xmlns:mm0="urn:sample"><files><file name="repomd.xml">'
	echo "<verification>$(hashes "$1")</verification>"
	echo "<mm0:alternates><mm0:alternate><verification>$(hashes "$2")</verification></mm0:alternate></mm0:alternates>"
	echo '<resources>'
	printf "<url protocol=\"http\">$SERVER/%s/repodata/repomd.xml</url>\n" "${@:3}"
	echo '</resources></file></files></metalink>'
}

@test "a mirror that the metalink does not vouch for gives way, as in dnf" {
	for version in 1 2 3; do
		echo "lib $version-1" | rpmmd "www/v$version"
	done
	repo_file "metalink=$SERVER/link"
	metalink v3 v2 v1 gone v3 >www/link
	same "$(root lib --repo etc/yum.repos.d)" 'lib 3-1 r'
	same "$(dnf_latest lib)" 'lib 3-1 r'
	metalink v3 v2 v1 v2 v3 >www/link
	same "$(root lib --repo etc/yum.repos.d)" 'lib 2-1 r'
	same "$(dnf_latest lib)" 'lib 2-1 r'
	metalink v3 v2 v1 gone >www/link
	refused "v1/repodata/repomd.xml' does not have the checksum that the metalink gives" lib --repo etc/yum.repos.d
	contains "$stderr" 'gone/repodata/repomd.xml answered with status 404'
	run -1 dnf_latest lib
}

@test "with a second mirror, no fault of the first is noticed" {
	echo 'lib 1-1' | rpmmd www/one
	cp -r www/one www/two
	repo_file "baseurl=$SERVER/one $SERVER/two"
	for at in 1 2; do
		for fault in "${SERVER_FAULTS[@]}"; do
			fault_at "$at" "$fault"
			same "$(root lib --repo etc/yum.repos.d --no-cache)" 'lib 1-1 r'
			# The fault was met: the file was asked for again, or at the other mirror.
			mapfile -t asked <"$REQUESTS"
			[[ ${asked[at]} == "${asked[at - 1]}" || ${asked[at]} == */two/* ]]
		done
	done
}

take_snapshot() {
	rm -rf snapshots
	ohpcgen snapshot --env e "${PLATFORM[@]}" "$@" >/dev/null 2>errors || return
	root app node /usr/share/words --env snapshots/e
}

@test "whatever comes in place of a file, a snapshot is right or is not taken, and the cache stays right" {
	write_node_modules
	printf '%s\n' 'app 1-1 ; requires lib' 'lib 1-1' 'node 16-1.m' 'node 22-1.m' \
		'words 1-1 ; listed /usr/share/words' | rpmmd www/base --modules modules.yaml
	echo 'lib 2-1' | rpmmd www/updates
	metalink base base base >www/link
	echo "$SERVER/updates" >www/list
	# Its first half is valid, and lacks the updates.
	printf '%s\n' '[base]' "metalink=$SERVER/link" "#$(printf '%080d' 0)" '[updates]' \
		"mirrorlist=$SERVER/list" >www/site.repo
	echo "environments: {e: {rules: solver, repos: '$SERVER/site.repo'}}" >ohpcgen.yaml
	describe mine <<<'build_requires: [app, node, /usr/share/words]'
	local expected=$'app 1-1 base\nlib 2-1 updates\nnode 16-1.m base\nwords 1-1 base' count at taken
	same "$(take_snapshot)" "$expected"
	count=$(wc -l <"$REQUESTS")
	((count >= 10))
	for ((at = 1; at <= count; at++)); do
		for fault in "${SERVER_FAULTS[@]}"; do
			echo "$fault at request $at"
			rm -rf "$XDG_CACHE_HOME/ohpcgen/repos"
			fault_at "$at" "$fault"
			if taken=$(take_snapshot); then
				same "$taken" "$expected"
			else
				contains "$(<errors)" error:
				[[ ! -e snapshots/e ]]
			fi
			(($(wc -l <"$REQUESTS") >= at))
			rm "$REQUESTS.fault"
			if taken=$(take_snapshot --offline); then
				same "$taken" "$expected"
			fi
		done
		same "$(take_snapshot)" "$expected"
	done
}

@test "a .repo file that is not one leaves the cached one in place" {
	echo 'lib 1-1' | rpmmd www/r
	printf '%s\n' '[r]' "baseurl=$SERVER/r" >www/site.repo
	root lib --repo "$SERVER/site.repo"
	for text in 'Down for maintenance' ''; do
		echo "$text" >www/site.repo
		refused site.repo lib --repo "$SERVER/site.repo"
		same "$(root lib --repo "$SERVER/site.repo" --offline)" 'lib 1-1 r'
	done
}
