# A made-up stack of three packages, one at each level, that the lab's worker can really build. It
# needs obs.bash and a running lab. `make demo-obs` uses it too.

# Gives the project 'base' a build root: this host's rpm, and stand-ins for OpenHPC's own packages.
sample_base() {
	local work=$OBS_LAB/sample
	"$ROOT/tests/lib/make-host-root" "$work.rpm" tar gzip
	mkdir -p "$work"
	cat >"$work/stand-ins.spec" <<-'END'
		Name: stand-ins
		Version: 1
		Release: 1
		Summary: In place of OpenHPC's base, compiler and MPI packages
		License: Apache-2.0
		AutoReqProv: no
		Provides: ohpc-buildroot ohpc-filesystem lmod-ohpc = 8.7 gnu14-compilers-ohpc = 14.2.0
		Provides: openmpi5-gnu14-ohpc mpich-gnu14-ohpc
		%description
		%install
		mkdir -p %{buildroot}/opt/ohpc/admin/ohpc
		cd %{buildroot}/opt/ohpc/admin/ohpc
		echo 'module() { :; }; export SAMPLE_COMPILER=$1' >OHPC_setup_compiler
		echo 'export SAMPLE_MPI=$1' >OHPC_setup_mpi
		%files
		/opt/ohpc/admin
	END
	HOME=$work rpmbuild -bb --quiet -D "_topdir $work" "$work/stand-ins.spec"
	obs_project base standard <<-'END'
		Type: spec
		Repotype: rpm-md
		Preinstall: hostroot
		Macros:
		%__os_install_post %{nil}
		:Macros
	END
	obs_import "base/standard/$(uname -m)" "$work.rpm" "$work"/RPMS/*/*.rpm
	eventually obs_is_settled base
}

# sample_package NAME LEVEL [USED]: it installs its README, and a note of how it was built.
sample_package() {
	cat >"specs/$1.yaml" <<-END
		name: $1
		version: 1.0
		summary: A sample at the $2 level
		license: Apache-2.0
		url: https://example.org/$1
		group: dev-tools
		level: $2
		$(tarball "$1-1.0")
		uses: [${3:-}]
		build:
		  system: script
		  install: |
		    cp README {{staged}}/
		    echo "built with \$SAMPLE_COMPILER \$SAMPLE_MPI" >{{staged}}/note
	END
}

# sample_workspace PROJECT: writes it in the current folder.
sample_workspace() {
	mkdir -p specs
	cat >ohpcgen.yaml <<-END
		obs: {api: "$OBS_API", project: "$1"}
		matrix: {distros: alma9, arches: $(uname -m), compilers: gnu14, mpis: [openmpi5, mpich]}
		environment: lab
		environments:
		  lab: {obs: base, obs_repository: standard, obs_path: base/standard}
	END
	sample_package tool standalone
	sample_package library compiler tool
	sample_package solver mpi library
}
