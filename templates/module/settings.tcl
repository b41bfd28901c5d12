{{*prepend}}prepend-path {{variable}} "{{value}}"
{{*env}}setenv {{variable}} "{{value}}"
{{*lines}}{{.}}
