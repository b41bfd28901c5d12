{{*before}}{{.}}
{{#has_args}}
args=(
{{*args}}    {{.}}
)
{{/has_args}}
{{*instead}}{{.}}
{{#usual}}
{{>*build_template}}
{{/usual}}
{{*after}}{{.}}
