# Targets: all (the default), run, test, test-pytorch, test-threads, bench, fuzz, deps, lint, format,
# strict, sanitize, install, uninstall, dist, deb, clean.
# Everything that is built goes under $(BUILD).

VERSION := 0.1.0
BUILD ?= build
CFLAGS ?= -O2 -g
PREFIX ?= /usr/local
PYTHON ?= python3

# `make deps test` must not start compiling before the packages are there.
ifneq ($(filter deps,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif

HOMEBREW := $(shell brew --prefix 2>/dev/null)
PKG_CONFIG ?= pkg-config
ifneq ($(HOMEBREW),)
PKG_CONFIG := PKG_CONFIG_PATH=$(HOMEBREW)/opt/ncurses/lib/pkgconfig:$(HOMEBREW)/opt/zlib/lib/pkgconfig $(PKG_CONFIG)
HOMEBREW_CFLAGS := -isystem $(HOMEBREW)/include
HOMEBREW_LIBS := -L$(HOMEBREW)/lib
endif

LIBRARIES := ncursesw zlib jansson yaml-0.1 cairo fontconfig libsixel
TEST_LIBRARIES := check vterm

# No flag here changes a result's meaning, as -ffast-math would: NaN and infinity stay as they are.
# -O2 comes first, so that CFLAGS without a level of its own still gives a fast program.
# The rest let loops with a choice or a square root vectorise, and use fused multiply-add.
MATH_FLAGS := -O2 -ffp-contract=fast -fno-math-errno -fno-trapping-math -fopenmp-simd
# Rows of one table share a signature, and not every row needs every parameter.
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes \
  -Wformat=2 -Wvla -Wundef -Wwrite-strings -Wno-unused-parameter
LANGUAGE := -std=c11 -D_DEFAULT_SOURCE -D_XOPEN_SOURCE=700 -D_DARWIN_C_SOURCE -Iinclude \
  -DGRADFALL_VERSION='"$(VERSION)"' $(HOMEBREW_CFLAGS)
library_flags = $(patsubst -I%,-isystem %,$(filter-out -D_XOPEN_SOURCE% -D_DEFAULT_SOURCE,$(shell $(PKG_CONFIG) --cflags $(1) 2>/dev/null)))
COMPILE = $(CC) $(LANGUAGE) $(call library_flags,$(LIBRARIES)) $(MATH_FLAGS) $(WARNINGS) -pthread $(CPPFLAGS) $(CFLAGS) -MMD -MP
LINK = $(CC) -pthread $(CFLAGS) $(LDFLAGS)
LIBS = $(HOMEBREW_LIBS) $(shell $(PKG_CONFIG) --libs $(LIBRARIES)) -lcsv -lm

SOURCES := $(filter-out src/cli/main.c,$(wildcard src/*/*.c src/*/*/*.c))
TEST_SOURCES := $(wildcard tests/*.c tests/*/test_*.c tests/support/*.c)
LESSONS := $(sort $(wildcard src/lesson/builtin/*.yaml))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/lessons.o $(BUILD)/python_template.o
TEST_OBJECTS := $(TEST_SOURCES:%.c=$(BUILD)/%.o)
C_FILES := $(wildcard src/*/*.[ch] src/*/*/*.c include/gradfall/*/*.h include/gradfall/*/*/*.h tests/*.[ch] tests/*/*.[ch])
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

.PHONY: all run test test-pytorch test-threads bench fuzz deps lint format strict sanitize install uninstall dist deb clean have-libraries have-test-libraries
.DELETE_ON_ERROR:

all: $(BUILD)/gradfall

run: all
	$(BUILD)/gradfall

deps:
	@CC='$(CC)' sh .ci/deps install build test data

have-libraries:
	@CC='$(CC)' sh .ci/deps check build

have-test-libraries:
	@CC='$(CC)' sh .ci/deps check test

$(BUILD)/gradfall: $(BUILD)/src/cli/main.o $(BUILD)/libgradfall.a
	@echo "  LD $@"
	@$(LINK) $^ $(LIBS) -o $@

$(BUILD)/libgradfall.a: $(OBJECTS)
	@rm -f $@
	@$(AR) rcs $@ $^

$(BUILD)/src/%.o: src/%.c Makefile | have-libraries
	@mkdir -p $(@D)
	@echo "  CC $<"
	@$(COMPILE) -c $< -o $@

# Each lesson becomes an array of bytes, named for its file less the number in front.
$(BUILD)/lessons.c: $(LESSONS) src/lesson/builtin Makefile
	@mkdir -p $(@D)
	@{ echo '#include "gradfall/lesson/library.h"'; echo 'const BuiltinLesson builtin_lessons[] = {'; \
	  for file in $(LESSONS); do \
	    name=$$(basename $$file .yaml); echo "{{\"$${name#*-}\", \"\", \"\"}, (const unsigned char[]){"; \
	    od -An -v -tu1 $$file | sed 's/[0-9][0-9]*/&,/g'; echo '0}},'; \
	  done; echo '{{0, 0, 0}, 0}};'; } >$@

$(BUILD)/python_template.c: src/report/python/script.py.in Makefile
	@mkdir -p $(@D)
	@{ echo '#include "gradfall/report/python/template.h"'; echo 'const unsigned char python_template[] = {'; \
	  od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g'; echo '0};'; } >$@

$(BUILD)/lessons.o $(BUILD)/python_template.o: %.o: %.c | have-libraries
	@$(COMPILE) -c $< -o $@

$(BUILD)/tests/%.o: tests/%.c Makefile | have-libraries
	@mkdir -p $(@D)
	@echo "  CC $<"
	@$(COMPILE) -Wno-conversion -Wno-pedantic -Wno-format-nonliteral -Itests $(call library_flags,$(TEST_LIBRARIES)) -c $< -o $@

$(TEST_OBJECTS): | have-test-libraries

$(BUILD)/run-tests: $(TEST_OBJECTS) $(BUILD)/libgradfall.a
	@$(LINK) $^ $(LIBS) $(shell $(PKG_CONFIG) --libs $(TEST_LIBRARIES)) -o $@

$(BUILD)/bench: $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/bench/*.c) tests/support/spawn.c) $(BUILD)/libgradfall.a
	@$(LINK) $^ $(LIBS) -o $@

bench: $(BUILD)/bench $(BUILD)/gradfall
	GRADFALL=$(abspath $(BUILD)/gradfall) $(BUILD)/bench $(ONLY)

test: $(BUILD)/run-tests $(BUILD)/gradfall
	GRADFALL=$(abspath $(BUILD)/gradfall) $(BUILD)/run-tests

# The only target that needs Python, with PyTorch and safetensors.
test-pytorch: $(BUILD)/gradfall
	$(PYTHON) -B tests/pytorch/compare.py $(BUILD)/gradfall $(ONLY)

# A race ends the process that has it, and so fails its test.
test-threads:
	CK_INCLUDE_TAGS=threads CK_TIMEOUT_MULTIPLIER=5 TSAN_OPTIONS="halt_on_error=1 $$TSAN_OPTIONS" \
	  $(MAKE) -j$(JOBS) BUILD=$(BUILD)/tsan CFLAGS='-O2 -g -fsanitize=thread' test

# Long training runs add nothing under a sanitizer but time.
sanitize:
	LSAN_OPTIONS='suppressions="$(CURDIR)/.ci/known-leaks":print_suppressions=0' \
	CK_EXCLUDE_TAGS=training CK_TIMEOUT_MULTIPLIER=5 $(MAKE) -j$(JOBS) BUILD=$(BUILD)/asan \
	  CFLAGS='-O2 -g -fsanitize=address,undefined -fno-sanitize-recover=all' test

# Each reader under libFuzzer, for FUZZ_SECONDS, from seeds that the program itself writes.
FUZZ_SECONDS ?= 600
fuzz: all
	$(MAKE) -j$(JOBS) BUILD=$(BUILD)/fuzz CC=clang $(BUILD)/fuzz/fuzzer \
	  CFLAGS='-O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'
	sh tests/fuzz/run $(abspath $(BUILD)) $(FUZZ_SECONDS)

$(BUILD)/fuzzer: $(BUILD)/tests/fuzz/readers.o $(BUILD)/libgradfall.a
	$(LINK) -fsanitize=fuzzer $^ $(LIBS) -o $@

strict:
	$(MAKE) -j$(JOBS) BUILD=$(BUILD)/strict-gcc CC=gcc CFLAGS='-O2 -Werror' all
	$(MAKE) -j$(JOBS) BUILD=$(BUILD)/strict-clang CC=clang CFLAGS='-O2 -Werror' all

lint:
	@clang-format --dry-run --Werror $(C_FILES)
	sh .ci/check-layers
	@printf '%s\n' $(filter %.c,$(C_FILES)) | xargs -P$(JOBS) -I{} clang-tidy --quiet {} -- $(LANGUAGE) -Itests \
	  $(call library_flags,$(LIBRARIES) $(TEST_LIBRARIES))

format:
	@clang-format -i $(C_FILES)

BINDIR ?= $(PREFIX)/bin
DATADIR ?= $(PREFIX)/share
INSTALLED := bash:bash-completion/completions/gradfall zsh:zsh/site-functions/_gradfall \
  fish:fish/vendor_completions.d/gradfall.fish man:man/man1/gradfall.1

install: all
	install -d '$(DESTDIR)$(BINDIR)'
	install -m 755 $(BUILD)/gradfall '$(DESTDIR)$(BINDIR)/gradfall'
	@set -e; for entry in $(INSTALLED); do \
	  file='$(DESTDIR)$(DATADIR)'/$${entry#*:}; echo "  $$file"; \
	  install -d "$${file%/*}"; $(BUILD)/gradfall manual $${entry%%:*} >"$$file"; chmod 644 "$$file"; \
	done

uninstall:
	rm -f '$(DESTDIR)$(BINDIR)/gradfall'
	for entry in $(INSTALLED); do rm -f '$(DESTDIR)$(DATADIR)'/$${entry#*:}; done

dist:
	rm -rf $(BUILD)/gradfall-$(VERSION)
	mkdir -p $(BUILD)/gradfall-$(VERSION)
	cp -R Makefile README.md src include tests docs .ci .clang-format .clang-tidy $(BUILD)/gradfall-$(VERSION)
	tar -C $(BUILD) -czf $(BUILD)/gradfall-$(VERSION).tar.gz gradfall-$(VERSION)
	rm -rf $(BUILD)/gradfall-$(VERSION)

deb: all
	rm -rf $(BUILD)/deb
	$(MAKE) install PREFIX=/usr DESTDIR=$(abspath $(BUILD))/deb/root
	sh .ci/make-deb $(BUILD)/deb $(VERSION)

clean:
	rm -rf $(BUILD)

-include $(wildcard $(BUILD)/src/*/*.d $(BUILD)/src/*/*/*.d $(BUILD)/tests/*.d $(BUILD)/tests/*/*.d)
