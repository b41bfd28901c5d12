{{#external}}
{{#in_preamble}}
{{*root}}%global external_root %{?site_root}%{!?site_root:{{.}}}
# rpm does not look behind links, so what the tree provides is listed here.
AutoReqProv:    no
{{#sonames}}
Provides:       {{.}}()(64bit) {{.}}()(64bit)(ohpc)
{{/sonames}}
{{/in_preamble}}
{{#in_install}}
{{#mounted_in_build}}
needed=(
{{*must_exist}}    {{.}}
{{*links}}    {{.}}
)
missing=
for path in "${needed[@]}"; do
    [ -e "%{external_root}/$path" ] || missing="$missing %{external_root}/$path"
done
if [ -n "$missing" ]; then
    echo "error: the site's tree lacks:$missing" >&2
    exit 1
fi
{{/mounted_in_build}}
links=(
{{*links}}    {{.}}
)
# Backwards, a path comes before any link above it, so that nothing is made through a link.
for path in $(printf '%%s\n' "${links[@]}" | LC_ALL=C sort -ru); do
    mkdir -p "$(dirname "%{buildroot}%{install_path}/$path")"
    ln -sT "%{external_root}/$path" "%{buildroot}%{install_path}/$path"
done
export NO_BRP_STALE_LINK_ERROR=yes
{{/in_install}}
{{/external}}
