# Targets: all (the default), run, test, bench, deps, lint, format, strict, sanitize, clean.
# Everything that is built goes under $(BUILD).

VERSION := 0.1.0
BUILD ?= build
CFLAGS ?= -O2 -g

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

LIBRARIES := ncursesw zlib jansson yaml-0.1
TEST_LIBRARIES := check vterm

# No flag here changes a result's meaning, as -ffast-math would: NaN and infinity stay as they are.
# They let loops with a choice or a square root vectorise, and use fused multiply-add.
MATH_FLAGS := -ffp-contract=fast -fno-math-errno -fno-trapping-math -fopenmp-simd
# Rows of one table share a signature, and not every row needs every parameter.
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes \
  -Wformat=2 -Wvla -Wundef -Wwrite-strings -Wno-unused-parameter
LANGUAGE := -std=c11 -D_DEFAULT_SOURCE -D_XOPEN_SOURCE=700 -D_DARWIN_C_SOURCE -Iinclude \
  -DGRADFALL_VERSION='"$(VERSION)"' $(HOMEBREW_CFLAGS)
library_flags = $(filter-out -D_XOPEN_SOURCE% -D_DEFAULT_SOURCE,$(shell $(PKG_CONFIG) --cflags $(1) 2>/dev/null))
COMPILE = $(CC) $(LANGUAGE) $(call library_flags,$(LIBRARIES)) $(MATH_FLAGS) $(WARNINGS) -pthread $(CPPFLAGS) $(CFLAGS) -MMD -MP
LINK = $(CC) -pthread $(CFLAGS) $(LDFLAGS)
LIBS = $(HOMEBREW_LIBS) $(shell $(PKG_CONFIG) --libs $(LIBRARIES)) -lcsv -ldl -lm

SOURCES := $(filter-out src/cli/main.c,$(wildcard src/*/*.c))
TEST_SOURCES := $(wildcard tests/*.c tests/*/test_*.c tests/support/*.c)
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o)
TEST_OBJECTS := $(TEST_SOURCES:%.c=$(BUILD)/%.o)
C_FILES := $(wildcard src/*/*.[ch] include/gradfall/*/*.h tests/*.[ch] tests/*/*.[ch])
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

.PHONY: all run test bench deps lint format strict sanitize clean have-libraries have-test-libraries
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
	$(LINK) $^ $(LIBS) -o $@

$(BUILD)/libgradfall.a: $(OBJECTS)
	rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/src/%.o: src/%.c Makefile | have-libraries
	@mkdir -p $(@D)
	@echo "  CC $<"
	@$(COMPILE) -c $< -o $@

$(BUILD)/tests/%.o: tests/%.c Makefile | have-libraries have-test-libraries
	@mkdir -p $(@D)
	@echo "  CC $<"
	@$(COMPILE) -Wno-conversion -Wno-pedantic -Wno-format-nonliteral -Itests $(call library_flags,$(TEST_LIBRARIES)) -c $< -o $@

$(BUILD)/run-tests: $(TEST_OBJECTS) $(BUILD)/libgradfall.a
	@$(LINK) $^ $(LIBS) $(shell $(PKG_CONFIG) --libs $(TEST_LIBRARIES)) -o $@

$(BUILD)/bench: $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/bench/*.c)) $(BUILD)/libgradfall.a
	@$(LINK) $^ $(LIBS) -o $@

bench: $(BUILD)/bench $(BUILD)/gradfall
	GRADFALL=$(abspath $(BUILD)/gradfall) $(BUILD)/bench $(ONLY)

test: $(BUILD)/run-tests $(BUILD)/gradfall
	GRADFALL=$(abspath $(BUILD)/gradfall) $(BUILD)/run-tests

# Long training runs add nothing under a sanitizer but time.
sanitize:
	CK_EXCLUDE_TAGS=training CK_TIMEOUT_MULTIPLIER=5 $(MAKE) -j$(JOBS) BUILD=$(BUILD)/asan \
	  CFLAGS='-O2 -g -fsanitize=address,undefined -fno-sanitize-recover=all' test

strict:
	$(MAKE) -j$(JOBS) BUILD=$(BUILD)/strict-gcc CC=gcc CFLAGS='-O2 -Werror' all
	$(MAKE) -j$(JOBS) BUILD=$(BUILD)/strict-clang CC=clang CFLAGS='-O2 -Werror' all

lint:
	clang-format --dry-run --Werror $(C_FILES)
	sh .ci/check-layers
	printf '%s\n' $(filter %.c,$(C_FILES)) | xargs -P$(JOBS) -I{} clang-tidy --quiet {} -- $(LANGUAGE) -Itests \
	  $(call library_flags,$(LIBRARIES) $(TEST_LIBRARIES))

format:
	clang-format -i $(C_FILES)

clean:
	rm -rf $(BUILD)

-include $(wildcard $(BUILD)/src/*/*.d $(BUILD)/tests/*.d $(BUILD)/tests/*/*.d)
