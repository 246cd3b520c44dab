# The first step of every target finds the tools and writes build/tools/env.
SHELL := bash
.NOTPARALLEL:
.PHONY: build install uninstall deb images demo card-demo cap test test-all test-containers bench clean

MVN = @. build/tools/env && mvn
CARGO = @. build/tools/env && cd provider && cargo
SCRIPTS = .ci/run bench/run scripts/* docker/*.sh ops/debian/postinst ops/debian/prerm e2e/src/test/resources/rehearsal/* cli/src/main/resources/org/splitpen/cli/setup/*.sh
# Debian's Maven otherwise ends even a quiet run with escape codes.
export MAVEN_OPTS += -Djansi.noreset=true

build:
	@scripts/toolchain.sh build
	@echo "Building the PKCS#11 module, the kernel, the servers and the command." >&2
	$(CARGO) build --quiet --release --locked
	$(MVN) --quiet -Dmaven.test.skip -pl cli,coordinator,cosigner -am package
	@scripts/dist.sh

# The script reads PREFIX and DESTDIR from the environment, where no shell splits them.
export PREFIX DESTDIR

install: build
	@scripts/install.sh install

uninstall:
	@scripts/install.sh uninstall

deb: build
	@scripts/deb.sh

images: deb
	@scripts/engine.sh scripts/images.sh

demo: build
	@scripts/demo.sh

card-demo: build
	@scripts/toolchain.sh card
	$(MVN) --quiet -Dmaven.test.skip -pl card -am package
	@scripts/card-demo.sh

cap:
	@scripts/toolchain.sh build
	@scripts/cap.sh

# One Cargo profile and one Maven run, so that nothing is compiled twice.
# Maven's last module, e2e, assembles build/dist and drives it.
test: TOOLS = test
test:
	@scripts/toolchain.sh $(TOOLS)
	shellcheck $(SCRIPTS)
	$(CARGO) fmt --all --check
	$(MVN) --quiet spotless:check
	$(CARGO) clippy --release --locked --all-targets -- -D warnings
	$(CARGO) test --release --locked
	$(CARGO) build --release --locked
	$(MVN) $(MAVEN_FLAGS) verify

test-all: export SPLITPEN_FUZZ_CASES ?= 200000
test-all: export SPLITPEN_SLOW = 1
test-all:
	@$(MAKE) --no-print-directory test TOOLS=test-all MAVEN_FLAGS='-Dtest.skipTags= -Dtest.skipFuzz=false -Dtest.skipPostgres=false'
	@scripts/fuzz.sh
	@$(MAKE) --no-print-directory test-containers

test-containers: images
	@. build/tools/env && scripts/engine.sh mvn -pl e2e -am test -Dtest=ContainersTest -Dsurefire.failIfNoSpecifiedTests=false

bench: build
	@scripts/toolchain.sh test
	@bench/run

clean:
	rm -rf build/dist build/deb build/demo build/card */target
