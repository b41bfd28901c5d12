{{! For a workspace's spec/main.spec of format 1, which does not include base.spec. }}
{{> spec/base.spec}}

{{> spec/main.spec}}
