#!/usr/bin/env bats
# Choosing and defining environments, and .repo files.
# shellcheck disable=SC2016,SC2034

load ../lib/common
load ../lib/repos

teardown() {
	stop_servers
}

@test "with no network the default environment names the address, and offers the sample" {
	run -2 --separate-stderr ohpcgen resolve --distro leap15.5 --env=default 'binutils-devel >= 2'
	same "$output" ''
	contains "$stderr" http://repos.openhpc.community/OpenHPC/3/updates/Leap_15/repodata/repomd.xml
	same "${stderr_lines[-1]}" "  $OHPCGEN resolve --distro leap15.5 'binutils-devel >= 2' --env sample"
	run -0 --separate-stderr eval "${stderr_lines[-1]}"
	contains "$stderr" "'sample' is a sample"
}

@test "the default environment has addresses for every distro" {
	# The proxy is a server of our own with nothing on it, so its log shows what would be asked for.
	serve www
	cat >ohpcgen.yaml <<-END
		environments:
		  mirrored: {extends: default, variables: {opensuse: "$SERVER/suse", el: "$SERVER/\$distro",
		    epel: "$SERVER/epel"}}
	END
	describe mine </dev/null
	for distro in leap15 alma rocky openeuler; do
		http_proxy=$SERVER run -2 ohpcgen check-repos --env mirrored --distro "$distro" --arch aarch64
		lacks "$output" 'has no value'
	done
	for part in /suse/distribution/leap/15.6/repo/oss /suse/update/leap/15.5/sle \
		/alma8/PowerTools/aarch64/os /rocky10/CRB/aarch64/os OpenHPC/2/EL_8 \
		OpenHPC/3/updates/EL_9 OpenHPC/3/openEuler_22.03 /epel/{9,10z}/Everything/aarch64; do
		contains "$(cat "$REQUESTS")" "$part/repodata/repomd.xml"
	done
}

@test "repositories come in the order written, from every key that matches" {
	for name in top nine alma leap base; do
		printf '%s\n' "lib 1-$name" "only-$name 1-1" | rpmmd "repos/$name"
	done
	cat >ohpcgen.yaml <<-'END'
		environment: site
		environments:
		  site:
		    extends: base
		    distros:
		      leap15: {repos: repos/leap}
		      EL_9: {repos: [{url: repos/top, arches: arm64}, repos/nine]}
		      alma: {repos: [{url: repos/$which, name: extra}]}
		    variables: {which: alma}
		  base:
		    repos: repos/base
		    variables: {which: none}
	END
	mkdir below
	cd below
	same "$(root lib only-alma only-base)" $'lib 1-nine nine\nonly-alma 1-1 extra\nonly-base 1-1 base'
	run -1 root only-leap
	PLATFORM=(--distro leap15.6 --arch x86_64)
	same "$(root lib)" 'lib 1-leap leap'
}

@test "a repository that several platforms share is read once" {
	serve www
	echo 'lib 1-1 noarch' | rpmmd www/r
	describe mine </dev/null
	run -1 ohpcgen check-repos --repo "$SERVER/r" --no-cache
	same "$(cat "$REQUESTS")" $'/r/repodata/repomd.xml\n/r/repodata/primary.xml.gz'
}

@test "a new distro needs only settings" {
	echo 'lib 1-1' | rpmmd repos/11/x86_64
	cat >ohpcgen.yaml <<-'END'
		distros:
		  alma11: {version: 11, classes: [alma, el], rpm: 4.20.0, obs_repository: AlmaLinux_11}
		environments:
		  site: {distros: {el: {repos: repos/$releasever/$basearch}}}
	END
	PLATFORM=(--distro alma11 --arch x86_64)
	same "$(root lib --env site)" 'lib 1-1 11'
}

@test "a project config comes from the settings, or from --prjconf in their place" {
	printf '%s\n' 'a 1-1 ; provides x' 'b 1-1 ; provides x' | rpmmd r
	echo 'environments: {e: {repos: r, prjconf: $distro.conf}}' >ohpcgen.yaml
	echo 'Prefer: a' >alma9.conf
	printf '\357\273\277Prefer: b \r\n' >other.conf
	same "$(root x --env e)" 'a 1-1 r'
	same "$(root x --env e --prjconf other.conf)" 'b 1-1 r'
	refused "cannot read 'none.conf'" x --env e --prjconf none.conf
}

@test "mistakes in choosing or defining an environment are named" {
	refused "unknown environment 'smaple'; did you mean 'sample'?" lib --env smaple
	refused 'cannot go with --env' lib --env sample --repo r
	mkdir r
	refused "'r' is not a snapshot" lib --env r
	refused 'no OBS project is known' lib --env obs
	cat >ohpcgen.yaml <<-'END'
		environments:
		  typo: {distros: {amla9: {repos: r}}}
		  loop: {extends: loop}
		  mixed: {extends: sample, repos: r}
		  unset: {repos: [r/$flavour]}
		  circle: {repos: $a, variables: {a: $b$b, b: $a}}
		  leap: {distros: {leap: {repos: r}}}
	END
	refused "ohpcgen.yaml:2:20: error: unknown distro 'amla9'" lib --env typo
	refused 'extends itself' lib --env loop
	refused 'a snapshot stands alone' lib --env mixed
	refused "ohpcgen.yaml:5:19: error: for alma9, '\$flavour' has no value" lib --env unset
	refused 'refer to itself' lib --env circle
	refused 'no repository for alma9 on x86_64' lib --env leap
}

@test "a .repo file gives variables, priorities and enabled flags" {
	echo 'lib 3-1' | rpmmd 9/x86_64/new
	echo 'lib 2-1' | rpmmd pub/9/old
	mkdir -p etc/yum.repos.d etc/dnf/vars
	echo pub >etc/dnf/vars/contentdir
	cat >etc/yum.repos.d/site.repo <<-END
		[new-\$releasever]
		name = New
		baseurl = file://$PWD/\${releasever_major}/\$basearch/\${channel:-new}
		[off]
		baseurl = file://$PWD/\$undefined
		enabled = 0
		[old]
		baseurl = dir://$PWD/\$contentdir/\${releasever:+9}
		path = /old
		priority = 10
	END
	same "$(root lib --repo etc/yum.repos.d)" 'lib 2-1 old'
	echo 'environments: {e: {rules: solver, repos: etc/yum.repos.d/site.repo}}' >ohpcgen.yaml
	same "$(root lib --env e)" 'lib 2-1 old'
	sed -i '/^priority/d; s/$/ \r/; 1s/^/\xef\xbb\xbf/' etc/yum.repos.d/site.repo
	same "$(root lib --env e)" 'lib 3-1 new-9'
}

@test "excludes and includes in a .repo file agree with dnf" {
	printf '%s\n' 'lib 1-1' 'lib 2-1' 'lib 1:3-1' 'lib-devel 2-1' | rpmmd r
	mkdir etc
	echo "[main]" >dnf.conf
	local line expected
	for line in 'exclude=lib-3-1' 'excludepkgs=lib-3*, lib-2' 'exclude=lib-1:3-1.x86_64' \
		'includepkgs=lib-1 other' 'exclude=lib-d*' 'exclude=lib.i686'; do
		printf '%s\n' '[r]' "baseurl=file://$PWD/r" "$line" >etc/r.repo
		expected=$(dnf -q --config dnf.conf --installroot "$PWD/dnf" --releasever 9 --forcearch x86_64 \
			--setopt "reposdir=$PWD/etc" repoquery --latest-limit 1 --qf '%{name} %{evr} r' lib)
		same "$(root lib --repo etc/r.repo)" "$expected"
	done
}

@test "the excludes of a node's dnf.conf add to those of its .repo files, as in dnf" {
	printf '%s\n' 'lib 1-1' 'lib 2-1' 'lib 3-1' | rpmmd r
	mkdir -p etc/yum.repos.d etc/dnf
	printf '%s\n' '[main]' 'exclude=lib-3*' >etc/dnf/dnf.conf
	repo_file "baseurl=file://$PWD/r" 'exclude=lib-2*'
	same "$(root lib --repo etc/yum.repos.d)" 'lib 1-1 r'
	same "$(dnf_latest lib)" 'lib 1-1 r'
}

@test "mirrors are tried in order, from baseurl, a mirrorlist or a metalink" {
	serve www
	echo 'lib 1-1' | rpmmd www/good
	cp -r www/good www/stale
	echo stale >www/stale/repodata/primary.xml.gz
	printf '%s\n' '# mirrors' "$SERVER/gone" "file://$PWD/www/good" "$SERVER/stale/" "$SERVER/good" >www/list
	echo "<metalink><url>rsync://x.invalid/r</url><url>$SERVER/good/repodata/repomd.xml</url></metalink>" >www/link
	for line in "baseurl=$SERVER/gone"$'\n'"  $SERVER/stale $SERVER/good" "mirrorlist=$SERVER/list" \
		"metalink=$SERVER/link?arch=\$basearch"; do
		printf '%s\n' '[r]' "$line" >r.repo
		same "$(root lib --repo r.repo)" 'lib 1-1 r'
	done
	contains "$(cat "$REQUESTS")" '/link?arch=x86_64'
	echo 'No such release' >www/link
	refused 'lists no mirror' lib --repo r.repo
}

@test "a .repo file can be on a server" {
	serve www
	echo 'lib 1-1' | rpmmd www/r
	printf '%s\n' '[home_user]' "baseurl=$SERVER/r/" >www/home:user.repo
	same "$(root lib --repo "$SERVER/home:user.repo")" 'lib 1-1 home_user'
	printf '%s\n' '[local]' "baseurl=file://$PWD/www/r" >www/local.repo
	refused 'cannot name a local folder' lib --repo "$SERVER/local.repo"
	stop_servers
	same "$(root lib --repo "$SERVER/home:user.repo" --offline)" 'lib 1-1 home_user'
}

@test "mistakes in a .repo file are named with their line" {
	printf '%s\n' '[r]' 'name=R' >r.repo
	refused "r.repo:1: error: repository 'r' needs a baseurl" lib --repo r.repo
	printf '%s\n' '[r]' 'baseurl=file:///$nothing' >r.repo
	refused "'\$nothing' has no value" lib --repo r.repo
	printf '%s\n' '[r]' 'baseurl=file:///r' 'priority=high' >r.repo
	refused 'r.repo:3: error: a priority is a whole number' lib --repo r.repo
	printf '%s\n' '[r]' 'baseurl=file:///r' 'enabled=no' >r.repo
	refused 'enables no repository' lib --repo r.repo
}
