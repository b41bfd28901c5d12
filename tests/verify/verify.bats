#!/usr/bin/env bats
# shellcheck source=../lib/modules.bash
source "$BATS_TEST_DIRNAME/../lib/modules.bash"

sound_package() {
	package foo-ohpc "$@" <<-'EOF'
		program $prefix/bin/foo
		library $prefix/lib/libfoo.so.1.0 libfoo.so.1
		link $prefix/lib/libfoo.so.1 libfoo.so.1.0
		link $prefix/lib64 lib
		ln .$prefix/bin/foo .$prefix/bin/foo-too
		modulefile "set root $prefix" 'prepend-path PATH $root/bin' \
			'prepend-path LD_LIBRARY_PATH $root/lib64' 'setenv FOO_DIR $root' \
			"prepend-path MODULEPATH $pub/moduledeps/foo"
		put $pub/modulefiles/foo/.version.1.0 '#%Module' 'set ModulesVersion 1.0'
	EOF
}

@test "a sound package has no findings, and its size is what rpm counts" {
	sound_package
	run -0 ohpcgen verify --strict rpms/foo-ohpc.rpm
	contains "$output" 'in 5 files and 2 links; module foo/1.0'
	contains "$output" '1 package: 0 errors, 0 warnings'
	run -0 ohpcgen verify --json rpms/foo-ohpc.rpm
	same "$(jq -r '.packages[0] | "\(.name) \(.version) \(.size)"' <<<"$output")" \
		"$(rpm -qp --qf '%{NAME} %{EVR} %{SIZE}' rpms/foo-ohpc.rpm)"
}

@test "every payload compression is read" {
	for compression in w1.gzdio w1.bzdio w1.xzdio w1.lzdio w1.zstdio w0.ufdio; do
		sound_package "%define _binary_payload $compression"
		run -0 ohpcgen verify rpms/foo-ohpc.rpm
		contains "$output" 'module foo/1.0'
	done
}

@test "paths that a module names must be in the payload" {
	package foo-ohpc <<-'EOF'
		program $prefix/bin/foo
		modulefile "prepend-path PATH $prefix/bin:$prefix/sbin" "setenv FOO_INC $prefix/include" \
			"prepend-path PATH $prefix/bin/foo" 'prepend-path CPATH %%{install_path}/include' \
			'append-path MANPATH /usr/share/man' 'setenv FOO_TMP /scratch' \
			'prepend-path PATH /cvmfs/site/bin' "setenv FOO_LOG $prefix/log.%%p" \
			"if {[file exists /site/extra]} { prepend-path PATH /site/extra }"
	EOF
	same "$(findings rpms/foo-ohpc.rpm)" "$(
		printf 'error module-path-missing modulefiles/foo/1.0:%s\n' 2 3 4 5 8
		printf 'warning path-elsewhere modulefiles/foo/1.0:%s\n' 6 7
	)"
	run -1 ohpcgen verify rpms/foo-ohpc.rpm
	contains "$output" 'error: PATH names /opt/ohpc/pub/libs/foo/1.0/sbin, which is not in the payload'
}

@test "Lua modulefiles are read, and nothing in a modulefile is run" {
	package foo-ohpc <<-EOF
		program \$prefix/bin/foo
		put \$pub/modulefiles/foo/1.0.lua "local root = '\$prefix'" \
			'prepend_path("MANPATH", pathJoin(root, "man"))' 'os.execute("touch $PWD/ran")'
		put \$pub/modulefiles/foo/2.0 '#%Module' 'prepend-path PATH [exec touch $PWD/ran]'
	EOF
	same "$(findings rpms/foo-ohpc.rpm)" 'error module-path-missing modulefiles/foo/1.0.lua:2
warning module-undecided modulefiles/foo/1.0.lua:3
warning module-undecided modulefiles/foo/2.0:2'
	[[ ! -e ran ]]
}

@test "a modulefile that can never load" {
	package foo-ohpc <<-'EOF'
		program $prefix/bin/foo
		put $pub/modulefiles/foo/1 '' '#%Module' 'setenv A b'
		put $pub/modulefiles/foo/2 '#%Module' 'module-whatis "open'
		put $pub/modulefiles/foo/3.lua 'if true then'
		put $pub/modulefiles/foo/4 '#%Module' 'setenv EMPTY_MACRO'
		put $pub/modulefiles/foo/5 '#%Module' "if {![file exists $prefix/bin/bar]} break"
		put $pub/modulefiles/foo/6.lua 'LmodError("retired")'
	EOF
	same "$(findings rpms/foo-ohpc.rpm)" \
		"$(printf 'error module-broken modulefiles/foo/%s\n' 1:1 2:2 3.lua:2 4:2 5:2 6.lua:1)"
}

@test "a needed module is covered only by a Requires of that very package" {
	package foo-gnu14-ohpc 'Requires: hdf5-gnu14-ohpc >= 1.14, python3.11-numpy-gnu14-ohpc' \
		'Requires: (gsl-gnu14-ohpc >= 2 with gsl-gnu14-ohpc < 3), (fftw-gnu14-ohpc or bash)' \
		'Requires: gnu14-compilers-ohpc, lmod-ohpc' 'Requires(post): papi-ohpc' <<-'EOF'
			put $pub/moduledeps/gnu14/foo/1.0 '#%Module' 'depends-on hdf5 py3-numpy gsl/2.7 gnu14' \
				'depends-on phdf5' 'module load fftw' 'prereq papi' 'module try-load extras'
		EOF
	same "$(findings rpms/foo-gnu14-ohpc.rpm)" \
		"$(printf 'error dependency-not-required moduledeps/gnu14/foo/1.0:%s\n' 3 4 5)"
}

@test "a Requires that may hold the module under another name proves nothing" {
	package foo-ohpc 'Requires: netcdf-fortran-ohpc' <<<"modulefile 'depends-on netcdf'"
	same "$(findings rpms/foo-ohpc.rpm)" 'warning dependency-unproven modulefiles/foo/1.0:2'
	run -0 ohpcgen verify rpms/foo-ohpc.rpm
	run -1 ohpcgen verify --strict rpms/foo-ohpc.rpm
}

@test "RPMs given together settle what a Requires brings" {
	package top-ohpc 'Requires: middle-ohpc' <<<"modulefile 'depends-on base' 'depends-on base/2.0'"
	package middle-ohpc 'Requires: libbase.so.1()(64bit)(ohpc)' <<<modulefile
	package base-ohpc 'Provides: libbase.so.1()(64bit)(ohpc)' <<<modulefile
	package loose-ohpc <<<"modulefile 'depends-on base'"
	run -1 ohpcgen verify rpms/*.rpm
	contains "$output" 'top/1.0:3: error: it needs the module base/2.0, but base-ohpc has base/1.0'
	contains "$output" 'loose/1.0:2: error: it needs the module base, which is in base-ohpc, and no'
	contains "$output" '4 packages: 2 errors, 0 warnings'
}

@test "subpackages are judged together" {
	package foo-ohpc '%package devel' 'Summary: Headers' 'Requires: foo-ohpc' '%description devel' <<-'EOF'
		library $prefix/lib/libfoo.so.1
		link $prefix/lib/libfoo.so libfoo.so.1
		put $prefix/include/foo.h
		modulefile "prepend-path LD_LIBRARY_PATH $prefix/lib" "prepend-path INCLUDE $prefix/include"
		%files
		/opt/ohpc/pub/modulefiles
		/opt/ohpc/pub/libs/foo/1.0/lib/libfoo.so.1
		%files devel
		/opt/ohpc/pub/libs/foo/1.0/include
		/opt/ohpc/pub/libs/foo/1.0/lib/libfoo.so
	EOF
	same "$(findings rpms/foo-ohpc.rpm)" 'error module-path-missing modulefiles/foo/1.0:3'
	same "$(findings rpms/*.rpm)" 'warning path-not-required modulefiles/foo/1.0:3'
}

@test "another build of the same package does not vouch for it" {
	sound_package
	mv rpms/foo-ohpc.rpm good.rpm
	package foo-ohpc <<<"modulefile \"prepend-path PATH \$prefix/bin\""
	same "$(findings good.rpm rpms/foo-ohpc.rpm)" 'error module-path-missing modulefiles/foo/1.0:2'
}

@test "links that lead nowhere" {
	package foo-ohpc 'Requires: /usr/bin/perl, bar-ohpc' <<-'EOF'
		program $prefix/bin/foo
		link $prefix/alias bin
		link $prefix/bin/fine ../alias/../bin/foo
		link "$prefix/bin/[" foo
		link $prefix/bin/perl /usr/bin/perl
		link $prefix/bin/gone foo-1.0
		link $prefix/bin/inside $prefix/bin/foo/x
		link $prefix/bin/loop $prefix/bin/loop
		link $prefix/bin/site /cvmfs/site/bin/tool
		link $prefix/bin/python /usr/bin/python3
		link $prefix/bin/bar $pub/libs/bar/2.0/bin/bar
	EOF
	same "$(findings rpms/foo-ohpc.rpm)" "$(
		printf 'error dangling-link libs/foo/1.0/bin/%s\n' gone inside loop site
		printf 'warning path-elsewhere libs/foo/1.0/bin/%s\n' bar python
	)"
}

@test "links into a tree that the module refuses to load without are meant" {
	package foo-ohpc <<-'EOF'
		link $prefix/bin/hipcc /cvmfs/site/rocm/bin/hipcc
		link $prefix/include /cvmfs/site/rocm/include
		link $prefix/slip /cvmfs/site/rocm-old/lib
		link $prefix/warned /cvmfs/other/lib
		modulefile "if {[module-info mode load] && ![file executable $prefix/bin/hipcc]} { break }" \
			'if {![file exists /cvmfs/other]} { puts stderr "only a warning" }' \
			"prepend-path CPATH $prefix/include"
	EOF
	same "$(findings rpms/foo-ohpc.rpm)" "$(printf 'error dangling-link libs/foo/1.0/%s\n' slip warned)"
	run -1 ohpcgen verify rpms/foo-ohpc.rpm
	contains "$output" 'loads only where there is /cvmfs/site/rocm/bin/hipcc'
}

@test "the build root, wherever it leaks" {
	package foo-ohpc <<-'EOF'
		put $prefix/foo.pc 'Name: foo' "prefix=%{buildroot}$prefix"
		ln .$prefix/foo.pc .$prefix/hard.pc
		link $prefix/link /usr/src/packages/BUILDROOT/foo-ohpc-1.0-7.1.x86_64$prefix/foo.pc
		put $prefix/prose 'rpm builds in ~/rpmbuild/BUILDROOT/NAME.'
		put $prefix/new /home/abuild/rpmbuild/BUILD/foo-ohpc-1.0-build/BUILDROOT/opt
		put $prefix/custom /var/stage/opt
		# The name straddles two of the blocks in which a file is read.
		root=%{buildroot}
		{ head -c $((256 * 1024 - ${#root} + 15)) /dev/zero; echo $root; } >.$prefix/binary
	EOF
	same "$(findings rpms/foo-ohpc.rpm)" \
		"$(printf 'error build-root-leak libs/foo/1.0/%s\n' binary foo.pc:2 hard.pc:2 link new:1)"
	contains "$(findings --build-root /var/stage/ rpms/foo-ohpc.rpm)" 'custom:1'
}

@test "a library is found by its soname; plugins need not be" {
	package foo-ohpc <<-'EOF'
		library $prefix/lib/libnolink.so.1.2 libnolink.so.1
		library $prefix/lib/foo/libplugin.so.0
		library $prefix/lib/python3/site-packages/foo/lib/libinner.so
		library $prefix/lib64/libone.so.1
		library $prefix/lib64/libtwo.so.1
		put $prefix/script/lib/libscript.so 'INPUT(-lfoo)'
		modulefile "prepend-path LD_LIBRARY_PATH $prefix/lib"
	EOF
	same "$(findings --ignore python-not-found rpms/foo-ohpc.rpm)" \
		"$(printf 'error library-not-found libs/foo/1.0/%s\n' lib/libnolink.so.1.2 lib64)"
	package bare-ohpc <<<"library \$prefix/lib/libbare.so.1"
	same "$(findings rpms/bare-ohpc.rpm)" 'warning no-module libs/bare/1.0/lib'
}

@test "a private library must not offer a plain soname" {
	install=$(
		cat <<-'EOF'
			library $prefix/lib/libz.so.1
			library $prefix/lib/libfoo.so.1
			library /usr/lib64/libssl.so.3
			modulefile "prepend-path LD_LIBRARY_PATH $prefix/lib"
			%files
			/opt/*
			/usr/lib64/*
		EOF
	)
	package foo-ohpc 'AutoProv: yes' <<<"$install"
	same "$(findings rpms/foo-ohpc.rpm)" 'error system-soname libs/foo/1.0/lib/libz.so.1
warning plain-soname libs/foo/1.0/lib/libfoo.so.1'
	package foo-ohpc 'AutoProv: yes' '%global __provides_exclude_from ^/opt/' \
		'Provides: libz.so.1()(64bit)(ohpc)' <<<"$install"
	run -0 ohpcgen verify --strict rpms/foo-ohpc.rpm
}

@test "--ignore leaves a rule out, and a flood is cut short in text only" {
	package foo-ohpc <<<"for i in {1..30}; do link \$prefix/link\$i gone; done"
	run -1 ohpcgen verify rpms/foo-ohpc.rpm
	contains "$output" 'and 10 more'
	same "$(findings rpms/foo-ohpc.rpm | wc -l)" 30
	run -0 ohpcgen verify --ignore dangling-link rpms/foo-ohpc.rpm
	run -2 ohpcgen verify --ignore dangling-links rpms/foo-ohpc.rpm
	contains "$output" "did you mean 'dangling-link'"
}

@test "what cannot be read is never fine" {
	sound_package '%define _binary_payload w0.ufdio'
	run -2 ohpcgen verify
	run -2 ohpcgen verify rpms
	run -2 ohpcgen verify absent.rpm
	contains "$output" "cannot read 'absent.rpm': No such file"
	run -2 ohpcgen verify rpms/foo-ohpc.rpm foo-ohpc.spec
	same "$output" "error: 'foo-ohpc.spec' is not an RPM"
	for size in 0 200 2000 -3000 -130; do
		head -c "$size" rpms/foo-ohpc.rpm >cut.rpm
		run -2 ohpcgen verify cut.rpm
		contains "$output" "'cut.rpm' is"
	done
	sed 's/it ran/it RAN/' rpms/foo-ohpc.rpm >changed.rpm
	run -2 ohpcgen verify changed.rpm
	contains "$output" 'damaged'
}

@test "source RPMs are passed over, but are not enough" {
	sound_package
	rpmbuild --quiet -bs -D "_topdir $PWD/top" -D "_srcrpmdir $PWD/rpms" foo-ohpc.spec
	run -0 ohpcgen verify rpms/*.rpm
	contains "$output" '1 package:'
	run -2 ohpcgen verify rpms/*.src.rpm
}

@test "an RPM past the limit is refused before it is unpacked" {
	package foo-ohpc <<<"mkdir -p .\$prefix; truncate -s 3M .\$prefix/zeros"
	run -2 ohpcgen verify --unpack-limit 2 rpms/foo-ohpc.rpm
	contains "$output" 'more than the limit of 2 MiB'
	run -0 ohpcgen verify --unpack-limit 3 rpms/foo-ohpc.rpm
}

@test "a module at another level of the hierarchy covers nothing" {
	for level in intel gnu14-mpich gnu14; do
		package hdf5-$level-ohpc <<<"put \$pub/moduledeps/$level/hdf5/1 '#%Module'"
		package for-$level-ohpc "Requires: hdf5-$level-ohpc" \
			<<<"put \$pub/moduledeps/gnu14/for-$level/1 '#%Module' 'depends-on hdf5'"
	done
	package stack-ohpc 'Requires: gnu14-compilers-ohpc, hdf5-gnu14-ohpc' <<<"modulefile 'module load gnu14 hdf5'"
	same "$(findings rpms/*.rpm)" \
		"$(printf 'error dependency-not-required moduledeps/gnu14/for-%s/1:2\n' gnu14-mpich intel)"
}

@test "what only its owner can read, but not what is kept to a group" {
	package foo-ohpc <<-'EOF'
		program $prefix/bin/foo
		program $prefix/sbin/licensed
		library $prefix/lib/libfoo.so
		modulefile "prepend-path PATH $prefix/bin:$prefix/sbin" "prepend-path LD_LIBRARY_PATH $prefix/lib"
		chmod go= .$prefix/bin .$prefix/lib/libfoo.so .$pub/modulefiles/foo/1.0
		chmod o= .$prefix/sbin
	EOF
	same "$(findings rpms/foo-ohpc.rpm)" \
		"$(printf 'error owner-only %s\n' libs/foo/1.0/{bin,lib/libfoo.so} modulefiles/foo/1.0)"
}

@test "a ghost folder, a linked modulefile and a library in an arch's folder do not pass unseen" {
	package foo-ohpc <<-'EOF'
		library $prefix/lib/intel64/libfoo.so
		library $prefix/lib/python3/site-packages/foo/lib/x86_64/libprivate.so
		modulefile "prepend-path PATH $prefix/bin" "setenv FOO_DIR $prefix"
		put $prefix/etc/foo.tcl '#%Module' "prepend-path PATH $prefix/gone"
		link $pub/modulefiles/foo/2.0 $prefix/etc/foo.tcl
		link $pub/modulefiles/foo/default 1.0
		%files
		/opt/*
		%ghost %dir /opt/ohpc/pub/libs/foo/1.0/bin
	EOF
	same "$(findings --ignore python-not-found rpms/foo-ohpc.rpm)" 'error library-not-found libs/foo/1.0/lib/intel64
warning path-elsewhere modulefiles/foo/1.0:2
warning module-undecided modulefiles/foo/2.0'
}

@test "a macro that the build left in a scriptlet, but not a percent sign of the shell's" {
	package left <<-'EOF'
		%post
		true && %systemd_post_not_defined left.service
		%preun
		rm -f "%{_not_defined}/left.service"
		%postun
		case $1 in 1) %not_defined left.service ;; esac
		%files
	EOF
	same "$(findings rpms/left.rpm)" $'error scriptlet-macro -\nerror scriptlet-macro -\nerror scriptlet-macro -'
	package meant <<-'EOF'
		%post
		# %%systemd_post is not needed.
		date +%%Y-%%m; rpm -q --qf '%%{NAME}' rpm; echo "${1%%%%.*}"; kill %%1
		folder=$(rpm --eval "%%{_libdir}") # was %%{_unitdir}
		echo 'Defaults env_reset
		%%wheel ALL=(ALL) ALL; %%other ALL'
		cat >/etc/sudoers.d/meant <<- "END-1"
		%%wheel ALL=(ALL) ALL
		END-1
		%files
	EOF
	same "$(findings rpms/meant.rpm)" ''
}

@test "Python packages that no module names, unless they come with their Python" {
	package lost-ohpc <<-'EOF'
		put $prefix/lib/python3.11/site-packages/found.py
		put $prefix/local/lib/python3.11/dist-packages/lost.py
		put $prefix/venv/pyvenv.cfg
		put $prefix/venv/lib/python3.11/site-packages/own.py
		modulefile "prepend-path PYTHONPATH $prefix/lib/python3.11/site-packages"
	EOF
	same "$(findings rpms/lost-ohpc.rpm)" 'warning python-not-found libs/lost/1.0/local/lib/python3.11/dist-packages'
}

@test "two RPMs with different files at one path must conflict" {
	package first <<<'put /opt/bin/launch first'
	package same <<<'put /opt/bin/launch first'
	package second <<<'put /opt/bin/launch second'
	package rival 'Conflicts: first' <<<'put /opt/bin/launch rival'
	run -1 ohpcgen verify rpms/{first,second}.rpm
	contains "$output" '/opt/bin/launch'
	contains "$output" '[file-conflict]'
	ohpcgen verify --strict rpms/{first,same}.rpm
	ohpcgen verify --strict rpms/{first,rival}.rpm
}

@test "a module whose folders are all empty is refused, unless a subpackage fills one" {
	package foo-ohpc <<-'EOF'
		mkdir -p .$prefix/bin
		modulefile "setenv FOO_DIR $prefix" "prepend-path PATH $prefix/bin" 'setenv FOO_TMP /tmp'
	EOF
	contains "$(findings rpms/foo-ohpc.rpm)" 'error empty-prefix modulefiles/foo/1.0:2'

	package foo-ohpc '%package tools' 'Summary: A sample' '%description tools' <<-'EOF'
		mkdir -p .$prefix/plugins
		program $prefix/bin/foo
		modulefile "setenv FOO_PLUGINS $prefix/plugins" "setenv FOO_DIR $prefix"
		%files
		/opt/*
		%exclude /opt/ohpc/pub/libs/foo/1.0/bin/foo
		%files tools
		/opt/ohpc/pub/libs/foo/1.0/bin/foo
	EOF
	same "$(findings rpms/foo-ohpc{,-tools}.rpm)" ''
}
