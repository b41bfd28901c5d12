# Installing, and the tarball and RPM of ohpcgen itself.
.PHONY: install dist rpm check-install

BINDIR := $(PREFIX)/bin
# The program finds its data at ../share/ohpcgen from where it runs.
DATADIR := $(PREFIX)/share
# OBS and osc look for services in /usr/lib/obs/service and nowhere else. Without root, the service
# goes under PREFIX, for an administrator to link.
SERVICEDIR ?= $(if $(or $(DESTDIR),$(filter /usr /usr/local,$(PREFIX))),/usr,$(PREFIX))/lib/obs/service
DOCDIR ?= $(DATADIR)/doc/ohpcgen
TARBALL := ohpcgen-$(VERSION).tar.gz

install: $(AFTER_DEPS)
	@$(MAKE) --no-print-directory $(PROGRAM)
	install -D -m 755 $(PROGRAM) '$(DESTDIR)$(BINDIR)/ohpcgen'
	find templates specs bootstrap obs -type f ! -path 'obs/service/*' \
		-exec install -D -m 644 {} '$(DESTDIR)$(DATADIR)/ohpcgen/{}' ';'
	install -D -m 644 -t '$(DESTDIR)$(SERVICEDIR)' obs/service/ohpcgen.service
	sed 's|^bindir=.*|bindir="$(BINDIR)"|' obs/service/ohpcgen >'$(DESTDIR)$(SERVICEDIR)/ohpcgen'
	chmod 755 '$(DESTDIR)$(SERVICEDIR)/ohpcgen'
	$(abspath $(PROGRAM)) schema >'$(DESTDIR)$(DATADIR)/ohpcgen/description.schema.json'
	$(abspath $(PROGRAM)) schema --workspace >'$(DESTDIR)$(DATADIR)/ohpcgen/workspace.schema.json'
	tools/make-man $(abspath $(PROGRAM)) '$(DESTDIR)$(DATADIR)/man/man1'
	install -D -m 644 packaging/completion.bash \
		'$(DESTDIR)$(DATADIR)/bash-completion/completions/ohpcgen'
	install -D -m 644 packaging/completion.zsh '$(DESTDIR)$(DATADIR)/zsh/site-functions/_ohpcgen'
	find README.md docs -type f -exec install -D -m 644 {} '$(DESTDIR)$(DOCDIR)/{}' ';'

dist:
	tools/make-dist $(TARBALL)

# rpmbuild -ta would take the templates for specs. Off an RPM system, rpm's database knows nothing
# of the libraries that are installed.
rpm: $(AFTER_DEPS) dist
	mkdir -p build/rpm
	tar -xf $(TARBALL) -C build/rpm --strip-components=1 ohpcgen-$(VERSION)/ohpcgen.spec
	MAKEFLAGS= rpmbuild -ba build/rpm/ohpcgen.spec --define '_topdir $(abspath build/rpm)' \
		--define '_sourcedir $(CURDIR)' \
		$(if $(shell rpm -q --quiet rpm 2>/dev/null && echo yes),,--nodeps) $(RPMBUILD_FLAGS)

# It compiles the program anew, so `check` leaves it out.
check-install:
	@tests/run tests/install/install.bats
