dnl Optional: `autoconf && ./configure` checks the libraries' versions and writes config.mk.
AC_INIT([ohpcgen], m4_esyscmd_s([cat VERSION]))
AC_CONFIG_SRCDIR([src/cli/main.c])
AC_PROG_CC

AC_ARG_VAR([PKG_CONFIG], [the pkg-config program])
AC_PATH_PROG([PKG_CONFIG], [pkg-config])
AS_IF([test -z "$PKG_CONFIG"], [AC_MSG_ERROR([pkg-config is missing; `make deps' installs it])])

dnl pkg-config is called directly, so that autoconf alone can make the script.
modules=
m4_foreach([module],
  [[glib-2.0 >= 2.68], [jansson >= 2.14], [yaml-0.1 >= 0.1.7], [rpm >= 4.14.3],
   [libsolvext >= 0.7.23], [libsolv >= 0.7.23], [libcurl >= 7.76], [libxml-2.0 >= 2.9],
   [libarchive >= 3.5], [zlib]],
  [AC_MSG_CHECKING([for module])
   AS_IF(["$PKG_CONFIG" --exists 'module'], [AC_MSG_RESULT([yes])],
     [AC_MSG_RESULT([no])
      AC_MSG_ERROR([module is missing; `make deps' installs it])])
   modules="$modules m4_car(m4_unquote(m4_split(module)))"
])
AC_CHECK_HEADER([bzlib.h], [], [AC_MSG_ERROR([bzip2's header is missing; `make deps' installs it])])

AC_SUBST([DEP_CFLAGS], [`"$PKG_CONFIG" --cflags $modules`])
AC_SUBST([DEP_LIBS], ["-lrpmbuild -lbz2 -ldl `"$PKG_CONFIG" --libs $modules`"])
AC_CONFIG_FILES([config.mk])
AC_OUTPUT
