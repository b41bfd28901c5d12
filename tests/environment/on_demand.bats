#!/usr/bin/env bats
# OBS's download-on-demand repositories, beside the real backend and its solver.

load ../lib/common
load ../lib/obs
load ../lib/repos

teardown() {
	stop_servers
	obs_stop
}

# obs_root DEPENDENCY...: OBS's own answer, in the form that root gives.
obs_root() {
	printf '%s\n' 'Name: probe' 'Version: 1' "BuildRequires: $*" |
		obs_api POST /build/site/AlmaLinux_9/x86_64/_repository/_buildinfo - |
		sed -n 's|.*<bdep name="\([^"]*\)".* version="\([^"]*\)" release="\([^"]*\)".* project="\([^"]*\)" repository="\([^"]*\)".*|\1 \2-\3 \4/\5|p' |
		LC_ALL=C sort
}

# solv_has COUNT TEXT: has the scheduler written so many lines with that text?
solv_has() {
	obs_api GET '/build/distro/standard/x86_64/_repository?view=solv' >listed.solv
	[[ $(dumpsolv listed.solv | grep -c "$2") == "$1" ]]
}

@test "packages that OBS has downloaded, and those that it has not, resolve as they do there" {
	OBS_LAB_ARCHS=x86_64 obs_start
	serve www
	stub_rpm www/r lib 1
	stub_rpm www/r lib 2 'Requires: /usr/share/tool/data'
	stub_rpm www/r tool 1
	stub_rpm www/r app 1 'Requires: ((lib >= 2 with lib < 3) or other)' 'Requires: (extra if absent)'
	createrepo_c --quiet www/r
	obs_api PUT /source/distro/_meta - <<-END
		<project name="distro"><title/><description/><repository name="standard">
		<download arch="x86_64" url="$SERVER/r" repotype="rpmmd"/><arch>x86_64</arch>
		</repository></project>
	END
	OBS_LAB_ARCHS=x86_64 obs_project site AlmaLinux_9 distro/standard <<<'Type: spec'
	echo "obs: {api: '$OBS_API', project: site}" >ohpcgen.yaml
	eventually test -e "$OBS_LAB/data/dods/distro::standard::x86_64"
	env -C "$OBS_LAB/server" -u http_proxy ./bs_dodup distro/standard/x86_64 rpmmd "$SERVER/r"
	eventually solv_has 3 'buildservice:id: dod'
	local expected=$'app 1-1 distro/standard\nlib 2-1 distro/standard'
	same "$(root app --env obs)" "$expected"
	same "$(obs_root app)" "$expected"

	obs_api GET '/build/distro/standard/x86_64/_repository?view=cpio&binary=lib' >/dev/null
	eventually solv_has 2 'solvable:name: lib'
	same "$(root app --env obs)" "$expected"
	same "$(obs_root app)" "$expected"
	same "$(root 'lib < 2' --env obs 2>/dev/null)" "$(obs_root 'lib < 2')"
}

# solver_sees FILE [STREAM...]: the packages that BSSolv takes from a .solv file.
solver_sees() {
	perl -MBSSolv - "$@" <<-'END'
		my $pool = BSSolv::pool->new;
		$pool->setmodules([@ARGV[1 .. $#ARGV]]);
		my %seen = $pool->repofromfile('r', $ARGV[0])->pkgnames;
		for (sort keys %seen) {
			my $data = $pool->pkg2data($seen{$_});
			print "$_ $data->{version}-$data->{release} r\n";
		}
	END
}

# we_see FILE NAME...: those of the names that resolve, under the config in ./config.
we_see() {
	local name
	for name in "${@:2}"; do
		root "$name" --repo "r=$1" --prjconf config 2>/dev/null || true
	done
}

@test "a downloaded package counts only while the origin offers it" {
	stub_rpm full kept 1
	stub_rpm full recalled 2
	stub_rpm full withdrawn 1
	perl -MBSSolv - <<-'END'
		my $pool = BSSolv::pool->new;
		my $repo = $pool->repofromdata('r', {'/url' => 'http://origin.invalid', map {
			$_ => {name => $_, version => 1, release => 1, arch => 'noarch', path => "$_.rpm", id => 'dod'}
		} qw(kept recalled waiting)});
		$repo->updatefrombins('full/noarch', map { s{.*/}{}r => '1/1/1' } glob 'full/noarch/*.rpm');
		$repo->tofile('r.solv');
	END
	same "$(dumpsolv r.solv | grep -c '^solvable:name')" 6
	echo 'Type: spec' >config
	same "$(solver_sees r.solv)" $'kept 1-1 r\nrecalled 1-1 r\nwaiting 1-1 r'
	same "$(we_see r.solv kept recalled waiting withdrawn)" "$(solver_sees r.solv)"

	local size
	size=$(stat -c %s r.solv)
	for ((at = 4; at < size; at += size / 25)); do
		head -c "$at" r.solv >short.solv
		refused damaged kept --repo short.solv
	done
}

# with_streams STREAMS EXPECTED. BSSolv 0.17 is too old to be asked.
with_streams() {
	local streams
	read -ra streams <<<"$1"
	printf '%s\n' 'Type: spec' "ExpandFlags: ${streams[*]/#/module:}" >config
	same "$(we_see r.solv db driver lang)" "$2"
	if perl -MBSSolv -e 'exit !BSSolv::repo->can("missingmodules")'; then
		same "$(solver_sees r.solv "${streams[@]}")" "$2"
	fi
}

@test "of a stream's builds, only the one for the other streams that are on is seen" {
	perl -MBSSolv - <<-'END'
		my %data = ('/url' => 'http://origin.invalid');
		sub build {
			my ($name, $version, $stream, $context, @requires) = @_;
			$data{"$name-$version"} = {name => $name, version => $version, release => 1, arch => 'noarch',
				path => "$name.rpm", id => 'dod', modules => [$stream, "$stream\@$context"]};
			$data{"$stream\@$context"} = {name => 'buildservice:modules', version => "$stream\@$context",
				arch => 'src', id => 'dod', provides => [$stream], requires => ['platform-el8', @requires]};
		}
		build('lang', 5, 'lang-5', 'a');
		build('lang', 6, 'lang-6', 'b');
		build('db', '1.5', 'lang-DB-1', 'c', 'lang-5');
		build('db', '1.6', 'lang-DB-1', 'd', 'lang-6');
		build('driver', 1, 'driver-1', 'e', 'lang-DB');
		my $pool = BSSolv::pool->new;
		$pool->repofromdata('r', \%data)->tofile('r.solv');
	END
	with_streams '' ''
	with_streams lang-DB-1 ''
	with_streams driver-1 ''
	with_streams 'lang-6 lang-DB-1' $'db 1.6-1 r\nlang 6-1 r'
	with_streams 'lang-5 lang-DB-1 driver-1' $'db 1.5-1 r\ndriver 1-1 r\nlang 5-1 r'
}

@test "under OBS's rules, a module's package that no module lists is not seen" {
	write_node_modules
	printf '%s\n' 'node 14-1' 'node 20-1.module_el9' | rpmmd r --modules modules.yaml
	same "$(root node --repo r)" 'node 14-1 r'
}
