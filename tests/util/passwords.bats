#!/usr/bin/env bats
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"

CELL=(--distro alma9 --arch x86_64)

# silent ARGUMENT...: the command names the host, and no part of the password.
silent() {
	run ohpcgen -v "$@" </dev/null
	lacks "${output,,}" s3c
	lacks "${output,,}" r3t
	contains "$output" 127.0.0.1:1
}

@test "no command shows the password in an address, whatever characters it has" {
	local password site
	for password in S3cR3t S3c/R3t 'S3c?R3t' 1/S3cR3t S3c@x/R3t; do
		site=http://me:$password@127.0.0.1:1
		describe plain </dev/null
		describe web <<<"sources: [{url: '$site/web-0.9.tar.gz', mirrors: '$site/m'}]"
		describe cloned <<<"sources: [{git: '$site/cloned.git', tag: 'v{{version}}'}]"
		silent resolve bash "${CELL[@]}" --repo "$site/repo"
		silent resolve bash "${CELL[@]}" --repo "$site/site.repo"
		silent resolve bash "${CELL[@]}" --repo "$site/repo" --offline
		silent check-repos plain "${CELL[@]}" --repo "sftp${site#http}/repo"
		silent fetch web cloned --mirror "$site/mirror"
		silent fetch web cloned --json
		silent query web "${CELL[@]}" --json
		silent bump cloned 2.0
		silent new other "${site#http://}/other-1.0.tar.gz"
		silent fetch "$site/web"
		run ohpcgen lint web --json
		lacks "$output" R3t
		run -2 ohpcgen new other "$site/other-1.0.tar.gz"
		contains "$output" 'holds a login'
	done
}

@test "a password with a bare slash is sent nowhere, and the error says how to write it" {
	run -2 ohpcgen resolve bash "${CELL[@]}" --repo 'http://me:1/pw@127.0.0.1:1/repo'
	contains "$output" 'cannot use http://127.0.0.1:1/repo/repodata/repomd.xml: it is unclear where'
	contains "$output" 'in a password write / ? # as %2F %3F %23'
}

@test "nor is the password of a proxy shown" {
	local scheme
	for scheme in '' http://; do
		no_proxy='' http_proxy=${scheme}me:S3c/R3t@127.0.0.1:1 \
			silent resolve bash "${CELL[@]}" --repo http://127.0.0.1:1/a --repo http://127.0.0.1:1/b
		contains "$output" "the proxy's address is malformed"
	done
}

@test "nor a token in a query" {
	local site=http://127.0.0.1:1
	describe web <<<"sources: [{url: '$site/get?private_token=S3cR3t', file: web-1.0.tar.gz}]"
	silent fetch web
	silent fetch web --json
	silent query web "${CELL[@]}" --json
	silent lint web --json
	silent resolve bash "${CELL[@]}" --repo "$site/repo?auth=S3cR3t"
}
