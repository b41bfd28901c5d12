{{*prepend}}prepend_path("{{variable}}", "{{value}}")
{{*env}}setenv("{{variable}}", "{{value}}")
{{*lines}}{{.}}
