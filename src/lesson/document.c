#include "gradfall/lesson/document.h"

#include <string.h>

enum { MOST_NESTING = 12 };

static bool report(const yaml_parser_t *parser, const char *text, int *line, Error *error) {
    *line = (int)parser->problem_mark.line + 1;
    if (parser->error == YAML_READER_ERROR) {
        for (size_t i = 0; i < parser->problem_offset; i++)
            *line += text[i] == '\n';
        return FAIL_FILE(error, "%s; save the file as UTF-8 text", parser->problem);
    }
    const char *problem = parser->problem ? parser->problem : "out of memory";
    const char *advice = strstr(problem, "mapping values")
                             ? "; put text that holds a colon in quotes"
                         : strstr(problem, "tab") || strstr(problem, "cannot start")
                             ? "; indent with spaces, and quote text that begins with a sign"
                             : "";
    return FAIL_FILE(error, "%s%s", problem, advice);
}

static void start(yaml_parser_t *parser, const char *text) {
    yaml_parser_initialize(parser);
    yaml_parser_set_input_string(parser, (const unsigned char *)text, strlen(text));
}

// libyaml takes quadratic time over deep nesting, and aliases can make a short file a huge one.
static bool check_bounds(const char *text, int *line, Error *error) {
    yaml_parser_t parser;
    start(&parser, text);
    bool valid = true;
    int documents = 0;
    for (int depth = 0, type = YAML_NO_EVENT; valid && type != YAML_STREAM_END_EVENT;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&parser, &event)) {
            valid = report(&parser, text, line, error);
            break;
        }
        type = (int)event.type;
        *line = (int)event.start_mark.line + 1;
        depth += (type == YAML_SEQUENCE_START_EVENT || type == YAML_MAPPING_START_EVENT) -
                 (type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT);
        documents += depth == 1 && type == YAML_MAPPING_START_EVENT;
        if (type == YAML_ALIAS_EVENT || depth > MOST_NESTING || documents > 1)
            valid =
                FAIL_FILE(error, type == YAML_ALIAS_EVENT
                                     ? "aliases are not read; quote text that begins with *"
                                 : documents > 1 ? "a file holds one lesson, and --- begins another"
                                                 : "it is nested too deeply");
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    return valid;
}

bool document_load(yaml_document_t *document, const char *text, int *line, Error *error) {
    if (!check_bounds(text, line, error))
        return false;
    *line = 1;
    yaml_parser_t parser;
    start(&parser, text);
    bool loaded = yaml_parser_load(&parser, document) || report(&parser, text, line, error);
    yaml_parser_delete(&parser);
    return loaded;
}
