# For tests of modules: small RPMs made by rpmbuild, and the two module systems.
# shellcheck source=common.bash
source "$(dirname "${BASH_SOURCE[0]}")/common.bash"

# package NAME [PREAMBLE_LINE...]: builds rpms/NAME.rpm, with standard input as its %install. That
# starts in the build root, and may use $prefix, $pub and the functions in modules-install.bash.
# All that it leaves is packaged, unless the input has a %files of its own.
package() {
	local name=$1 install top=$BATS_TEST_TMPDIR/rpmbuild rpm
	install=$(cat)
	mkdir -p rpms
	cat >"$name.spec" <<-SPEC
		Name: $name
		Version: ${VERSION:-1.0}
		Release: 1
		Summary: A sample
		License: MIT
		AutoReqProv: no
		$(printf '%s\n' "${@:2}")
		%description
		A sample.
		%install
		name=${name%%-*}
		source '$ROOT/tests/lib/modules-install.bash'
		$install
		$(grep -q '^%files' <<<"$install" || printf '%s\n' '%files' '/opt/*')
	SPEC
	rpmbuild --quiet -bb --nodeps --dbpath "$top/db" -D "_topdir $top" -D "_rpmdir $PWD/rpms" \
		-D '_rpmfilename %%{NAME}.rpm' -D '_buildshell /bin/bash' -D '_build_id_links none' \
		-D '__spec_install_post %{nil}' "$name.spec" >rpmbuild.log 2>&1 || ! cat rpmbuild.log >&2
	rpm=rpms/$name.rpm
	[[ -f $rpm ]]
}

# findings ARGUMENT...: "SEVERITY RULE FILE[:LINE]" for each thing that `verify` finds, with the
# stack's root left out.
findings() {
	{ ohpcgen verify --json "$@" || (($? == 1)); } | jq -r '.findings[] |
		"\(.severity) \(.rule) \(.file // "-" | ltrimstr("/opt/ohpc/pub/"))" +
		if .line then ":\(.line)" else "" end'
}

# use_modules lmod|tcl: defines `module` as Lmod's, or as Environment Modules', with none loaded.
use_modules() {
	unset LOADEDMODULES _LMFILES_ "${!_ModuleTable@}" "${!__LMOD_@}" "${!__MODULES_@}"
	export LMOD_IGNORE_CACHE=1 LMOD_PAGER=none MODULES_PAGER=
	MODULE_COMMAND=/usr/share/lmod/lmod/libexec/lmod
	[[ $1 == lmod ]] || MODULE_COMMAND=$("$ROOT/tests/lib/environment-modules")
	unset LMOD_CMD MODULES_CMD
	if [[ $1 == lmod ]]; then export LMOD_CMD=$MODULE_COMMAND; else export MODULES_CMD=$MODULE_COMMAND; fi
	# shellcheck disable=SC2317 # the tests call it
	module() {
		local code status=0
		code=$("$MODULE_COMMAND" bash "$@") || status=$?
		eval "$code" && return "$status"
	}
}

# on_node DIR SCRIPT: runs bash's SCRIPT on a host whose /opt is DIR, with these helpers at hand.
on_node() {
	"$ROOT/tests/lib/stack-sandbox" --keep "$1" \
		bash -ec "$(declare -f use_modules ohpcgen contains lacks same); $2"
}
