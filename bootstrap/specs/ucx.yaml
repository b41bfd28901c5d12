extends: ucx
