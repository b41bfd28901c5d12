{{*before}}{{.}}
{{#has_args}}
{{#has_own_shell}}
{{> spec/args-array.spec}}
{{/has_own_shell}}
{{^has_own_shell}}
{{?args}}
{{> spec/args-array.spec}}
{{/args}}
{{/has_own_shell}}
{{/has_args}}
{{*instead}}{{.}}
{{#usual}}
{{>*build_template}}
{{/usual}}
{{*after}}{{.}}
