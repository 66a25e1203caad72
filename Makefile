# The front door. `make help` lists the targets; CMake does the work.
.PHONY: help run test test-long book check-book api bench outputs lint
.PHONY: warpbook install package simulated supported bench-simulator bench-class
.NOTPARALLEL:

# Recipes read the settings from the environment, so that the shell never takes
# their text for commands.
export CHAPTER CARD EDITION COURSE ARCH STRICT CXX PREFIX
export PATH := $(CURDIR)/.toolkit/cmake/cmake/data/bin:$(PATH)

# $(call find_home,SETTING): zsh and dash do not expand the ~ of PREFIX=~/tools.
find_home = case $$$(1) in "~/"*) $(1)=$$HOME/$${$(1)\#"~/"} ;; esac

BUILD = cmake --build --preset default
RECORD = build/tools/record "$${CHAPTER:-all}" --card "$$CARD"
TYPESET = $(call find_home,COURSE); build/tools/typeset --course "$$COURSE" \
	--chapter "$${CHAPTER:-all}" --card "$$CARD" --edition "$${EDITION:-student}"

# $(call prepare,GROUPS,TARGET): installs what is missing, and builds the target.
prepare = scripts/setup.sh $(1) && scripts/configure.sh && $(BUILD) --target $(2)

# $(call examples,DEFAULT): builds the examples of CHAPTER, or of DEFAULT.
examples = names=$$(build/tools/run-examples --list "$${CHAPTER:-$(1)}") && \
	$(BUILD) --target run-examples $$names

# Without root some tools cannot be had, and their tests are reported as skipped.
prepare_tests = scripts/setup.sh run && { scripts/setup.sh test || true; } && \
	scripts/configure.sh && $(BUILD)

help:
	@echo 'make run [CHAPTER=N|all]   build and run the examples of chapter 1, N or all'
	@echo 'make warpbook              build/bin/warpbook, which runs any CUDA program'
	@echo 'make install PREFIX=DIR    put that command into DIR, by default ~/.local'
	@echo 'make package               an archive and a .deb of it, in build/packages/'
	@echo 'make test                  run every test, and the checks of the book'
	@echo 'make test-long             sanitizers, other toolkits and a bare machine'
	@echo 'make book [CHAPTER=N]      build/book/warpbook.pdf; CARD=t4 uses its figures'
	@echo '  EDITION=instructor       adds worked solutions and teaching notes'
	@echo '  COURSE=course.yaml       your own choice of chapters; see docs/instructors.md'
	@echo 'make check-book            only the checks of the book'
	@echo 'make api                   the reference of the helpers, in build/api/'
	@echo 'make bench                 on a GPU: rewrite book/measurements/<card>/'
	@echo 'make outputs               on a GPU: rewrite those and book/outputs/'
	@echo 'make simulated             rewrite what the book quotes of the simulator'
	@echo 'make bench-simulator       measure how fast the simulator is'
	@echo 'make bench-class           measure how fast 100 submissions are graded'
	@echo 'make supported             rewrite docs/supported.md'
	@echo 'make lint                  clang-format, clang-tidy and shellcheck'
	@echo 'Settings: ARCH=75 builds for that card, CXX=g++-12 with that compiler, and'
	@echo 'STRICT=1 with warnings as errors.'

# Status 77 means that every example was skipped, and the reason was given.
run:
	@$(call prepare,run,run-examples)
	@build/tools/run-examples --has-gpu || { $(call prepare,simulator,warpbook); }
	@$(call examples,1)
	@build/tools/run-examples "$${CHAPTER:-1}" || [ $$? -eq 77 ]

warpbook:
	@$(call prepare,simulator,warpbook)

install: warpbook
	@PREFIX=$${PREFIX:-$$HOME/.local}; $(call find_home,PREFIX); \
	cmake --install build --prefix "$$PREFIX" >build/install.log && \
	cmake --install build --prefix "$$PREFIX" --component toolkit >>build/install.log && \
	echo "Installed $$PREFIX/bin/warpbook"

package: warpbook
	@scripts/package.sh build build/packages

test:
	@$(prepare_tests)
	@ctest --preset default --parallel "$$(nproc)"

test-long:
	@$(prepare_tests)
	@ctest --preset long

book:
	@$(call prepare,book,typeset)
	@$(TYPESET) book

check-book:
	@$(call prepare,check-book,typeset)
	@$(TYPESET) check

api:
	@$(call prepare,api,typeset)
	@$(TYPESET) api

bench:
	@$(call prepare,record,record run-examples)
	@$(call examples,all)
	@$(RECORD)

outputs:
	@$(call prepare,record,record run-examples)
	@$(call examples,all)
	@$(RECORD) --outputs

simulated:
	@$(call prepare,simulator,warpbook)
	@$(call prepare,record,record run-examples)
	@$(call examples,all)
	@$(RECORD) --simulated

supported:
	@$(call prepare,simulator,supported)

bench-simulator: warpbook
	@tests/speed/run.sh

bench-class: warpbook
	@tests/speed/class.sh

lint:
	@scripts/setup.sh lint
	@scripts/lint.sh
