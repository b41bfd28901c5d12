#!/usr/bin/env bats
# Reading repositories of each kind, and refusing those that cannot be read.

load ../lib/common
load ../lib/repos

teardown() {
	stop_servers
}

two_packages() {
	printf '%s\n' 'app 1-1 ; requires lib >= 2' 'lib 2-1' | rpmmd "$@"
}

@test "every compression is read, from a folder and from a server" {
	serve www
	for packing in gz xz bz2 zst ''; do
		two_packages "www/r$packing" --compress "$packing"
		for address in "www/r$packing" "file://$PWD/www/r$packing" "$SERVER/r$packing/"; do
			same "$(root app --repo "$address" --no-cache)" "app 1-1 r$packing"$'\n'"lib 2-1 r$packing"
		done
	done
}

@test "every type of checksum is compared" {
	serve www
	for type in md5 sha sha1 sha224 sha256 sha384 sha512; do
		two_packages "www/$type" --checksum "$type" --compress ''
		same "$(root lib --repo "$SERVER/$type" --no-cache)" "lib 2-1 $type"
		sed -i 's/ver="2"/ver="3"/' "www/$type/repodata/primary.xml"
		refused checksum lib --repo "$SERVER/$type"
		refused "but repomd.xml says" lib --repo "www/$type"
	done
}

@test "the address of the index stands for its repository" {
	two_packages 'a repo'
	same "$(root lib --repo 'a repo/repodata/repomd.xml')" 'lib 2-1 a repo'
	same "$(root lib --repo "main=file://$PWD/a%20repo/repodata")" 'lib 2-1 main'
}

@test "xml:base is followed, without the login and never to a local file" {
	serve elsewhere
	local other=$SERVER
	serve www
	two_packages www/private/r --base "$other/moved"
	mkdir elsewhere/moved
	cp -r www/private/r/repodata elsewhere/moved/
	rm www/private/r/repodata/*.gz
	printf '%s\n' '[r]' "baseurl=$SERVER/private/r" username=user1 password=secret >r.repo
	same "$(root lib --repo r.repo)" 'lib 2-1 r'
	same "$(grep primary "$REQUESTS")" /moved/repodata/primary.xml.gz

	two_packages www/local --base "file://$PWD/elsewhere/moved"
	refused xml:base lib --repo "$SERVER/local"
}

@test "metadata that cannot be read is an error, never an empty repository" {
	serve www
	refused 'No such file' lib --repo nowhere
	refused 'status 404' lib --repo "$SERVER/nowhere"
	mkdir -p empty www/page/repodata
	refused 'neither repodata/repomd.xml nor any RPM' lib --repo empty
	echo '<html>Please log in</html>' >www/page/repodata/repomd.xml
	refused 'web page' lib --repo "$SERVER/page"
	echo '<status code="down"/>' >www/page/repodata/repomd.xml
	refused 'lists no primary' lib --repo www/page
	: >www/page/repodata/repomd.xml
	refused 'is not XML' lib --repo www/page
	refused 'not an http' lib --repo dvd:///sr0

	two_packages r --compress ''
	head -c 400 r/repodata/primary.xml >short.xml
	rpmmd short --primary short.xml
	refused "'repodata/primary.xml.gz' cannot be read" lib --repo short
	echo '<html><body/></html>' >page.xml
	rpmmd page --primary page.xml
	refused 'no <metadata>' lib --repo page
	echo '<metadata packages="5"/>' >none.xml
	rpmmd none --primary none.xml
	refused 'holds none of the packages' lib --repo none
	echo '<metadata><package><arch>noarch</arch></package></metadata>' >nameless.xml
	rpmmd nameless --primary nameless.xml
	refused 'has no name' lib --repo nameless
	echo 'document: [' >modules.yaml
	two_packages modular --modules modules.yaml
	refused modules.yaml lib --repo modular
	sed -i '/<checksum/s/.*/<\/data>/' r/repodata/repomd.xml
	refused 'without its location or its checksum' lib --repo r
	two_packages gone
	rm gone/repodata/primary.xml.gz
	refused 'primary.xml.gz' lib --repo gone
}

@test "a repository that says it is empty is one" {
	rpmmd empty </dev/null
	two_packages r
	same "$(root lib --repo empty --repo r)" 'lib 2-1 r'
}

@test "metadata past a limit is refused" {
	{
		echo '<metadata packages="0">'
		yes '<a/>' | head -c 40M
	} >big.xml
	rpmmd big --primary big.xml --compress zst
	refused 'unpacks to more than its limit' lib --repo big
	{
		echo '<metadata><package><name>'
		head -c 20M /dev/zero | tr '\0' x
	} >long.xml
	rpmmd long --primary long.xml --compress zst
	refused 'longer than the limit of 16 MiB' lib --repo long
	serve www
	mkdir -p www/r/repodata
	truncate -s 5M www/r/repodata/repomd.xml
	refused limit lib --repo "$SERVER/r"
}

@test "file lists are fetched only when a path has no provider" {
	serve www
	rpmmd www/r <<-END
		tool 1-1 ; file /usr/bin/tool
		words 1-1 ; listed /usr/share/dict/words
	END
	echo "environments: {e: {rules: solver, repos: '$SERVER/r'}}" >ohpcgen.yaml
	same "$(root /usr/bin/tool --env e)" 'tool 1-1 r'
	lacks "$(cat "$REQUESTS")" filelists
	refused 'filelists.xml, which is not in the cache' /usr/share/dict/words --env e --offline
	same "$(root /usr/share/dict/words /usr/bin/tool --env e)" $'tool 1-1 r\nwords 1-1 r'
	same "$(root /usr/share/dict/words --env e)" 'words 1-1 r'
	same "$(root /usr/share/dict/words --env e --offline)" 'words 1-1 r'
	same "$(grep -c filelists "$REQUESTS")" 1

	rm www/r/repodata/filelists.xml.gz
	refused 'status 404' /usr/share/dict/words --env e --no-cache
}

@test "modules.yaml says which stream is the default" {
	write_node_modules
	printf '%s\n' 'node 16-1.m' 'node 22-1.m' | rpmmd r --modules modules.yaml --compress xz
	echo 'environments: {e: {rules: solver, repos: r}}' >ohpcgen.yaml
	same "$(root node --env e)" 'node 16-1.m r'
	same "$(root node --env e)" 'node 16-1.m r'
}

@test "a folder of RPMs, its createrepo_c metadata and its .solv file agree" {
	stub_rpm rpms app 1 'Requires: (lib >= 2 or other)'
	stub_rpm rpms lib 2
	local expected=$'app 1-1 r\nlib 2-1 r'
	same "$(root app --repo r=rpms)" "$expected"
	same "$(root lib --repo r=rpms/noarch/lib-2-1.noarch.rpm)" 'lib 2-1 r'
	rpms2solv rpms/noarch/*.rpm >all.solv
	same "$(root app --repo r=all.solv)" "$expected"
	cp -r rpms made
	createrepo_c --quiet made
	same "$(root app --repo r=made)" "$expected"

	stub_rpm rpms lib 3
	same "$(root lib --repo r=rpms)" 'lib 3-1 r'
	echo 'not an RPM' >rpms/bad.rpm
	refused bad.rpm lib --repo rpms
	head -c 200 all.solv >short.solv
	refused "repository 'short.solv'" lib --repo short.solv
	: >empty.solv
	refused 'it is not a folder' lib --repo empty.solv
}

@test "https needs a certificate that is trusted" {
	openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 \
		-subj /CN=localhost -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out ca.pem 2>/dev/null
	cat key.pem ca.pem >server.pem
	serve www --tls server.pem
	two_packages www/r
	refused certificate lib --repo "https://127.0.0.1:$PORT/r"
	printf '%s\n' '[r]' "baseurl=https://127.0.0.1:$PORT/r" "sslcacert=$PWD/ca.pem" >r.repo
	same "$(root lib --repo r.repo)" 'lib 2-1 r'
}

@test "proxies come from the environment and from .repo files" {
	serve www
	two_packages www/r
	same "$(http_proxy=$SERVER root lib --repo http://repo.invalid/r)" 'lib 2-1 r'
	contains "$(cat "$REQUESTS")" http://repo.invalid/r/repodata/repomd.xml
	printf '%s\n' '[r]' baseurl=http://repo.invalid/r "proxy=$SERVER" >r.repo
	same "$(root lib --repo r.repo --no-cache)" 'lib 2-1 r'
}

@test "a password in an address is used, and never shown" {
	serve www
	two_packages www/private/r
	run -0 ohpcgen -v resolve "${PLATFORM[@]}" lib --repo "http://user1:secret@127.0.0.1:$PORT/private/r"
	lacks "$output" secret
	refused 'status 401' lib --repo "http://user1:mistaken@127.0.0.1:$PORT/private/r"
	lacks "$stderr" mistaken
	run -1 grep -r secret "$XDG_CACHE_HOME"
}

@test "repositories are downloaded in parallel" {
	serve www
	echo 'a 1-1' | rpmmd www/together/one
	echo 'b 1-1' | rpmmd www/together/two
	same "$(root a b --repo "$SERVER/together/one" --repo "$SERVER/together/two")" $'a 1-1 one\nb 1-1 two'
}

@test "a sample in the manner of old SUSE and OBS repositories is read" {
	local arch
	{
		echo '<metadata xmlns="http://linux.duke.edu/metadata/common" packages="3"'
		echo '  xmlns:rpm="http://linux.duke.edu/metadata/rpm" xmlns:suse="urn:sample">'
		for arch in src:3 ppc:2 x86_64:1; do
			cat <<-END
				  <package xmlns="http://linux.duke.edu/metadata/common" type="rpm">
				    <name>lib</name>
				    <arch>${arch%:*}</arch>
				    <version epoch="0" ver="${arch#*:}" rel="1"/>
				    <description lang="en">A sample.

				    By &lt;nobody@example.org&gt;</description>
				    <format>
				      <rpm:sourcerpm/>
				      <rpm:provides>
				        <rpm:entry name="group(sample)"/>
				      </rpm:provides>
				      <suse:freshens/>
				    </format>
				  </package>
			END
		done
		echo '</metadata>'
	} >primary.xml
	rpmmd old --primary primary.xml --checksum sha
	# A second form of the same list, which need not be there.
	sed -i '/<repomd/a <data type="primary_zck"><location href="repodata/primary.xml.zck"/></data>' \
		old/repodata/repomd.xml
	same "$(root 'group(sample)' --repo old)" 'lib 1-1 old'
	run -1 ohpcgen resolve "${PLATFORM[@]}" no-such-package --repo old
	contains "$output" old
}

@test "real metadata of each kind is read" {
	[[ -d $OHPCGEN_REPODATA ]] || skip 'no real metadata: set OHPCGEN_REPODATA'
	printf '%s\n' 'environments:' \
		"  base: {rules: solver, repos: '$OHPCGEN_REPODATA/cs9-baseos'}" >ohpcgen.yaml
	contains "$(root /usr/share/dict/words --env base)" 'words 3.0-39.el9 cs9-baseos'
	for name in cs9-appstream obs-leap15.1 opensuse11.0-update sle15sp1-product; do
		run -1 ohpcgen resolve "${PLATFORM[@]}" no-such-package --repo "$OHPCGEN_REPODATA/$name"
		contains "$output" "$name"
	done
}
