args=(
{{*arg_rows}}   {{#words}} {{.}}{{/words}}
)
