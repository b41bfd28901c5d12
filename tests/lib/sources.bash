# Sample releases and repositories, for the tests of fetch, new, bump and build.
# shellcheck source=common.bash
source "$(dirname "${BASH_SOURCE[0]}")/common.bash"

# Releases lie in $SITE, whose address is $URL.
setup() {
	isolate "$BATS_TEST_TMPDIR"
	SITE=$BATS_TEST_TMPDIR/site URL=file://$BATS_TEST_TMPDIR/site
	mkdir "$SITE"
	export GIT_CONFIG_NOSYSTEM=1 GIT_{AUTHOR,COMMITTER}_NAME=Sample
	export GIT_{AUTHOR,COMMITTER}_EMAIL=sample@example.org
	export GIT_{AUTHOR,COMMITTER}_DATE='2024-10-21T12:00:00Z'
}

teardown() {
	[[ -z ${server_pid-} ]] || kill "$server_pid"
}

# Moves $URL to a web server.
serve() {
	local port
	mkfifo "$BATS_TEST_TMPDIR/port"
	"$ROOT/tests/lib/source-server" "$SITE" >"$BATS_TEST_TMPDIR/port" 2>/dev/null 3>&- &
	server_pid=$!
	read -r port <"$BATS_TEST_TMPDIR/port"
	: >"$BATS_TEST_TMPDIR/requests"
	# shellcheck disable=SC2034 # the tests use it
	URL=http://127.0.0.1:$port
}

requests() {
	cat "$BATS_TEST_TMPDIR/requests"
}

# write_files DIR [PATH=TEXT...], where TEXT may hold \n.
write_files() {
	local file path
	mkdir -p "$1"
	for file in "${@:2}"; do
		path=$1/${file%%=*}
		mkdir -p "${path%/*}"
		printf '%b\n' "${file#*=}" >"$path"
		[[ ${file#*=} != '#!'* ]] || chmod +x "$path"
	done
}

# release FOLDER [PATH=TEXT...] makes $SITE/FOLDER.tar.gz.
release() {
	local trees=$BATS_TEST_TMPDIR/trees
	rm -rf "${trees:?}/$1"
	write_files "$trees/$1" "README=$1" "${@:2}"
	tar -C "$trees" -czf "$SITE/$1.tar.gz" "$1"
}

# sum FILE, in $SITE unless it is a path.
sum() {
	if [[ $1 == */* ]]; then sha256sum <"$1"; else sha256sum <"$SITE/$1"; fi | cut -c 1-64
}

# commit REPOSITORY [PATH=TEXT...] adds a commit to $SITE/REPOSITORY, and prints its id.
commit() {
	git init -q -b main "$SITE/$1"
	write_files "$SITE/$1" "${@:2}"
	git -C "$SITE/$1" add -A 2>/dev/null
	git -C "$SITE/$1" commit -q -m Sample
	git -C "$SITE/$1" rev-parse HEAD
}

cached_files() {
	find "$XDG_CACHE_HOME/ohpcgen/sources" -type f -printf '%P\n' 2>/dev/null | sort
}
