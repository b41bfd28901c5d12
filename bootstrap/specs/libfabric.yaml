extends: libfabric
