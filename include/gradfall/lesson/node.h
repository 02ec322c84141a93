// The values in a YAML document, read with the line of each kept for messages.
#pragma once

#include "gradfall/base/error.h"

#include <yaml.h>

typedef struct {
    yaml_document_t document;
    const char *path;
    Error *error;
    int line; // of what is being read
    bool in_stages;
    bool saved_in_first; // gradfall wrote it, in format 1
} Reader;

const yaml_node_t *node_at(Reader *reader, int index);

// NULL, with the error set, unless it is one value.
const char *node_text(Reader *reader, const yaml_node_t *node);

// Of a list, or of one item alone.
int node_item_count(const yaml_node_t *node);
const yaml_node_t *node_item(Reader *reader, const yaml_node_t *node, int index);

// Of a mapping. -1, with the error set, for anything else.
int node_pair_count(Reader *reader, const yaml_node_t *node);

// What YAML makes of a word that is not in quotes.
typedef enum { WORD_OTHER, WORD_FALSE, WORD_TRUE, WORD_NULL } YamlWord;

YamlWord yaml_word(const char *text);
YamlWord node_word(const yaml_node_t *node);
