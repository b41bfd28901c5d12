%prep
{{#probes}}
{{#needs_version}}
%if 0%{?{{macro}}_is_unknown}
echo 'The version of {{package}} decides how to build, but none is installed.' >&2 && exit 1
%endif
{{/needs_version}}
{{/probes}}
{{#prep}}
{{*before}}{{.}}
{{*instead}}{{.}}
{{#usual}}
{{^sources}}
%setup -q -c -T -n {{source_dir}}
{{/sources}}
{{#unpacked_sources}}
{{#is_main}}
{{#unpack}}
%setup -q{{#has_no_folder}} -c{{/has_no_folder}}{{^is_first}} -T -{{#has_no_folder}}a{{/has_no_folder}}{{^has_no_folder}}b{{/has_no_folder}} {{number}}{{/is_first}} -n {{source_dir}}
{{/unpack}}
{{^unpack}}
%setup -q -c -T -n {{source_dir}}
{{/unpack}}
{{/is_main}}
{{^is_main}}
%setup -q -D -T -a {{number}} -n {{source_dir}}
{{/is_main}}
{{/unpacked_sources}}
{{/usual}}
{{*applied_patches}}%patch -P {{number}} -p{{strip}}
{{*after}}{{.}}
{{/prep}}

%build
{{> spec/environment.spec}}
{{*autoreconf}}autoreconf --force --install
{{#configure}}
{{> spec/phase.spec}}
{{/configure}}
{{#compile}}
{{> spec/phase.spec}}
{{/compile}}

%install
export NO_BRP_CHECK_RPATH=true
{{> spec/environment.spec}}
{{*has_prefix}}mkdir -p %{buildroot}%{install_path}
{{#install}}
{{> spec/phase.spec}}
{{/install}}
{{^untouched}}
{{#has_prefix}}
{{! Libtool archives record the build's paths. A static library goes if it has a shared twin. }}
find %{buildroot}%{install_path} -type f -name '*.la' -delete{{^keep_static}} -o -name 'lib*.so' -print | sed 's/so$/a/' | xargs -r -d '\n' rm -f{{/keep_static}}
{{/has_prefix}}
{{/untouched}}
{{#module}}
{{> spec/module.spec}}
{{/module}}
{{#system}}
{{> system/files.spec}}
{{/system}}
{{^module}}
{{^system}}
mkdir -p %{buildroot}%{OHPC_PUB}
{{/system}}
{{/module}}
{{#has_check}}

%check
{{> spec/environment.spec}}
{{#check}}
{{> spec/phase.spec}}
{{/check}}
{{/has_check}}
