#!/usr/bin/env bats
# The resolve command: what it prints, and how it reads its input.
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"

# repository NAME: from packages on standard input, each of which also provides its own name.
repository() {
	sed -E 's/^(\S+) ([^ ;]+)[^;]*/&; provides \1 = \2/' | "$ROOT/tests/lib/make-rpmmd" "$1"
}

setup_file() {
	isolate "$BATS_FILE_TMPDIR"
	repository oss <<-END
		binutils-devel 2.39-1; requires zlib-devel
		zlib-devel 1.2-1; requires libz.so.1; requires /bin/sh
		zlib 1.1-1; provides libz.so.1
		zlib 1.2-1; provides libz.so.1
		bash 5-1; file /bin/sh
		words 1-1 noarch; listed /usr/share/dict/words
		exim 1-1; provides mailer; requires gone
		postfix 1-1; provides mailer; conflicts zlib
		sendmail 1-1; provides mailer
		cron 1-1; requires mailer
		tool 1-1; requires exim
	END
	repository sle-update <<<'binutils-devel 2.41-1'
}

setup() {
	isolate "$BATS_TEST_TMPDIR"
	cp -r "$BATS_FILE_TMPDIR"/work/{oss,sle-update} .
	: >config
}

resolve() {
	ohpcgen resolve --repo oss --repo sle-update "$@"
}

@test "a root is a table that says why each package is there" {
	run -0 resolve 'binutils-devel < 3'
	same "$output" "binutils-devel  2.39-1  x86_64  oss  asked for as binutils-devel < 3
zlib            1.2-1   x86_64  oss  zlib-devel needs libz.so.1
zlib-devel      1.2-1   x86_64  oss  binutils-devel needs it"
}

@test "--why follows the chain to a package, or to something that it provides" {
	local chain="the root needs binutils-devel: binutils-devel 2.39-1 in 'oss'
binutils-devel needs zlib-devel: zlib-devel 1.2-1 in 'oss'
zlib-devel needs libz.so.1: zlib 1.2-1 in 'oss'"
	run -0 resolve binutils-devel --why zlib
	same "$output" "$chain"
	run -0 resolve binutils-devel --why libz.so.1
	same "$output" "$chain"
	run -1 resolve binutils-devel --why zlib-devl
	same "$output" "'zlib-devl' is not in the root; did you mean 'zlib-devel'?"
	run -0 resolve 'binutils-devel < 2.40' --install --why bash --json
	same "$(jq -c '[.rules, (.roots[0].why[] | .dependency)]' <<<"$output")" \
		'["solver","binutils-devel < 2.40","zlib-devel","/bin/sh"]'
}

@test "the first repository hides a newer version, and the other order passes" {
	run -1 resolve 'binutils-devel >= 2.40'
	same "$output" "error: unresolvable on x86_64
  needs binutils-devel >= 2.40
  but 'oss' comes first in the path and has 2.39-1,
  which hides 2.41-1 in 'sle-update'
  fix: put 'sle-update' before 'oss'"
	run -0 ohpcgen resolve --repo sle-update --repo oss 'binutils-devel >= 2.40'
	run -0 resolve --install 'binutils-devel >= 2.40'

	run -1 resolve --json 'binutils-devel >= 2.40'
	same "$(jq -c '.roots[0] | [.status, .packages, (.problems[0] | .kind, .severity, .message,
		.hidden.version, .hidden_by.repository, .repositories)]' <<<"$output")" \
		'["unresolvable",[],"nothing-provides","error","nothing provides binutils-devel >= 2.40, (got version 2.39-1)","2.41-1","oss",["oss","sle-update"]]'
}

@test "a newer build hides an older one in its repository" {
	run -1 resolve 'zlib < 1.2'
	contains "$output" "but OBS takes only one of a name from 'oss', 1.2-1,
  which hides 1.1-1"
}

@test "a missing package has its chain, the repositories searched and a near name" {
	local rules
	for rules in --prjconf=config --install; do
		run -1 resolve "$rules" tool
		contains "$output" "  needs tool
  which needs exim
  which needs gone
  but nothing in 'oss' or 'sle-update' provides it"
	done
	run -1 resolve zlib-dev libbash 'bash>=4' 'bash >= 6' 'bash 5' '(bash or'
	contains "$output" 'needs bash 5
  but that cannot be read as a dependency'
	contains "$output" 'needs (bash or'
	run -1 resolve zlib-dev libbash 'bash>=4' 'bash >= 6'
	contains "$output" "did you mean 'zlib-devel'?"
	contains "$output" "did you mean 'bash'?"
	contains "$output" 'fix: put blanks around the comparison'
	contains "$output" "'oss' has bash 5-1"
}

@test "a tie is an error with a config, and a warning without" {
	run -1 resolve --prjconf config cron
	contains "$output" 'but exim, postfix and sendmail provide it, and OBS does not choose'
	# exim is the likeliest, but cannot be had.
	run -0 --separate-stderr resolve cron
	contains "$output" postfix
	# shellcheck disable=SC2154
	contains "$stderr" "fix: add 'Prefer: postfix' to the project config"
	echo 'Prefer: postfix' >config
	run -0 resolve --prjconf config cron
	lacks "$output" warning
}

@test "a path is an error with a config, and a warning without" {
	local fix="fix: add 'FileProvides: /usr/share/dict/words words' to the project config"
	run -1 resolve --prjconf config /usr/share/dict/words
	contains "$output" "$fix"
	run -0 resolve /usr/share/dict/words
	contains "$output" "$fix"
	run -1 resolve /usr/share/dict/none
	echo 'FileProvides: /usr/share/dict/words words' >config
	run -0 resolve --prjconf config /usr/share/dict/words
}

@test "file lists are read only when a path has no provider" {
	rm oss/repodata/filelists*
	run -0 resolve --install zlib-devel
	run -1 resolve --install tool
	run -2 resolve --install /usr/share/dict/words
	contains "$output" filelists
}

@test "conflicts name both sides" {
	run -1 resolve postfix zlib-devel
	contains "$output" 'conflict for providers of libz.so.1 needed by zlib-devel, (provider zlib is in conflict with postfix)'
	run -1 resolve --install postfix zlib-devel
	contains "$output" 'postfix-1-1.x86_64 conflicts with zlib-1.'
	run -1 resolve --install zlib-devel '!bash'
	contains "$output" 'the request conflicts with bash-5-1.x86_64'
}

@test "a tie that only Support settles fails, as it does in the scheduler" {
	echo 'Support: sendmail' >config
	run -1 resolve --prjconf config cron
	echo 'Required: sendmail' >config
	run -0 resolve --prjconf config cron
}

@test "keepfilerequires and a lone Conflict work as in current OBS" {
	echo 'ExpandFlags: keepfilerequires' >config
	run -1 resolve --prjconf config zlib-devel
	contains "$output" "fix: add 'FileProvides: /bin/sh bash'"
	echo 'Conflict: exim postfix' >config
	run -0 resolve --prjconf config cron
	contains "$output" sendmail
}

@test "solver rules take a hidden version, and choose among providers" {
	cat >ohpcgen.yaml <<-END
		environments:
		  mine: {rules: solver, repos: [{name: oss, url: oss}, {name: update, url: sle-update}]}
	END
	run -0 ohpcgen resolve --env mine --distro alma9 'binutils-devel >= 2.40' cron zlib
	contains "$output" 2.41-1
	contains "$output" sendmail
}

@test "--roots and configs read the same as people save them" {
	printf 'a\tcron\nb\tgone\tzlib >= 9\nc\n' >roots
	printf '%s\n' '%if 1' 'Prefer: sendmail' '%endif' 'Macros:' '%a b' ':Macros' 'Required: bash' >config
	local expected=$'a\tok\tbash\tcron\tsendmail
b\tunresolvable\tnothing provides gone\tnothing provides zlib >= 9\t(got version 1.2-1)
c\tok\tbash'
	run -1 resolve --prjconf config --roots roots
	same "$output" "$expected"
	sed -i '1 s/^/\xef\xbb\xbf/; s/$/ \r\n\r/' roots config
	run -1 resolve --prjconf config --roots roots
	same "$output" "$expected"
	run -1 resolve --prjconf config --roots roots --json
	same "$(jq -c '[.roots[] | .label, .status]' <<<"$output")" '["a","ok","b","unresolvable","c","ok"]'
}

@test "mistakes in a config are given with their line" {
	printf '%s\n' 'Prefer: a' '%endif' '%ifarch x86_64' >config
	run -2 resolve --prjconf config bash
	contains "$output" 'config:2: error: %endif has no %if'
	contains "$output" 'config:3: error: %if has no %endif'
	printf '%s\n' 'Prefers: a' 'Prefer:a' '%if %{unknown}' 'Required: gone' '%endif' >config
	run -0 resolve --prjconf config bash
	contains "$output" "config:1: OBS skips this line, as 'Prefers:' is no keyword; did you mean 'prefer:'?"
	contains "$output" 'config:2: OBS skips this line'
	contains "$output" "config:3: cannot evaluate '%{unknown}'; OBS takes it as false"
	printf '%s\n' '%define a %a %a' 'Prefer: %a' >config
	run -2 resolve --prjconf config bash
	contains "$output" 'config:2: error: macros nest too deeply'
	printf '%s\n' 'Prefer: %(touch ran)' >config
	run -0 resolve --prjconf config bash
	[[ ! -e ran ]]
}

@test "a dependency past the limits is refused" {
	run -1 resolve "$(printf '(%.0s' {1..50000})"
	contains "$output" 'cannot be read as a dependency'
	repository many < <(seq 400 | sed 's/.*/p& 1-1; provides v/; 1~2 s/v$/w/')
	run -1 ohpcgen resolve --repo many '((p1 if v) or (p2 if w) or (p3 if v) or (p4 if w))'
	contains "$output" 'cannot be read as a dependency'
}

@test "wrong usage exits 2" {
	run -2 resolve
	contains "$output" 'either dependencies or --roots'
	run -2 resolve --roots config bash
	run -2 resolve --roots config --why bash
	run -2 resolve --roots absent
	run -2 resolve --install --prereq bash bash
	run -2 resolve --compiler gnu14 bash
	run -2 resolve --distro leap15 bash
	contains "$output" 'one distro'
}
