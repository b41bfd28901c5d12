{{*in_compile}}scons{{jobs}}{{> spec/args.spec}}
