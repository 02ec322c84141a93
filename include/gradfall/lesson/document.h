#pragma once

#include "gradfall/base/error.h"

#include <yaml.h>

// Loads YAML whose size bounds the work of reading it. On failure, `line` is where the fault is.
bool document_load(yaml_document_t *document, const char *text, int *line, Error *error);
