#include "gradfall/lesson/node.h"

#include "gradfall/base/choice.h"
#include "gradfall/base/memory.h"

static const struct {
    Choice choice;
    YamlWord meaning;
} words[] = {
    {{"false", "", ""}, WORD_FALSE}, {{"no", "", ""}, WORD_FALSE}, {{"off", "", ""}, WORD_FALSE},
    {{"true", "", ""}, WORD_TRUE},   {{"yes", "", ""}, WORD_TRUE}, {{"on", "", ""}, WORD_TRUE},
    {{"null", "", ""}, WORD_NULL},   {{"~", "", ""}, WORD_NULL},   {{"", "", ""}, WORD_NULL},
};

static const Choice *word_choice(int index) {
    return index < COUNT(words) ? &words[index].choice : NULL;
}

YamlWord yaml_word(const char *text) {
    int index = choice_find(word_choice, text);
    return index < 0 ? WORD_OTHER : words[index].meaning;
}

YamlWord node_word(const yaml_node_t *node) {
    return node->type == YAML_SCALAR_NODE && node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE
               ? yaml_word((const char *)node->data.scalar.value)
               : WORD_OTHER;
}

const yaml_node_t *node_at(Reader *reader, int index) {
    const yaml_node_t *node = yaml_document_get_node(&reader->document, index);
    reader->line = (int)node->start_mark.line + 1;
    return node;
}

const char *node_text(Reader *reader, const yaml_node_t *node) {
    if (node->type == YAML_SCALAR_NODE)
        return (const char *)node->data.scalar.value;
    error_set(reader->error, STATUS_BAD_FILE,
              "one value is wanted here; if it is text with a colon or brackets, put it in quotes");
    return NULL;
}

static bool is_blank(const yaml_node_t *node) {
    return node_word(node) == WORD_NULL ||
           (node->type == YAML_SCALAR_NODE && node->data.scalar.length == 0);
}

int node_item_count(const yaml_node_t *node) {
    return node->type == YAML_SEQUENCE_NODE
               ? (int)(node->data.sequence.items.top - node->data.sequence.items.start)
               : !is_blank(node);
}

const yaml_node_t *node_item(Reader *reader, const yaml_node_t *node, int index) {
    return node->type == YAML_SEQUENCE_NODE
               ? node_at(reader, node->data.sequence.items.start[index])
               : node;
}

int node_pair_count(Reader *reader, const yaml_node_t *node) {
    if (node->type == YAML_MAPPING_NODE)
        return (int)(node->data.mapping.pairs.top - node->data.mapping.pairs.start);
    if (is_blank(node))
        return 0;
    error_set(reader->error, STATUS_BAD_FILE, "lines of the form 'name: value' are wanted here");
    return -1;
}
