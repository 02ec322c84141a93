#include "gradfall/lesson/reader.h"

#include "gradfall/base/file.h"

#include "gradfall/data/input.h"
#include "gradfall/lesson/claim.h"
#include "gradfall/lesson/document.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_BYTES = 1000000 };

ChoiceAt *lesson_view_choice;

typedef struct {
    yaml_document_t document;
    const char *path;
    Error *error;
    int line; // of what is being read
} Reader;

typedef bool FieldReader(Reader *reader, const yaml_node_t *node, void *field);

// A key of a mapping, and where in a structure its value goes.
typedef struct {
    Choice choice;
    FieldReader *read;
    size_t offset;
} Field;

static const yaml_node_t *node_at(Reader *reader, int index) {
    const yaml_node_t *node = yaml_document_get_node(&reader->document, index);
    reader->line = (int)node->start_mark.line + 1;
    return node;
}

static const char *scalar(Reader *reader, const yaml_node_t *node) {
    if (node->type == YAML_SCALAR_NODE)
        return (const char *)node->data.scalar.value;
    error_set(reader->error, STATUS_BAD_FILE,
              "one value is wanted here; if it is text with a colon or brackets, put it in quotes");
    return NULL;
}

static bool is_blank(const yaml_node_t *node) {
    return node->type == YAML_SCALAR_NODE && node->data.scalar.length == 0;
}

// A list, or one item alone.
static int item_count(const yaml_node_t *node) {
    return node->type == YAML_SEQUENCE_NODE
               ? (int)(node->data.sequence.items.top - node->data.sequence.items.start)
               : !is_blank(node);
}

static const yaml_node_t *item_at(Reader *reader, const yaml_node_t *node, int index) {
    return node->type == YAML_SEQUENCE_NODE
               ? node_at(reader, node->data.sequence.items.start[index])
               : node;
}

static int pair_count(Reader *reader, const yaml_node_t *node) {
    if (node->type == YAML_MAPPING_NODE)
        return (int)(node->data.mapping.pairs.top - node->data.mapping.pairs.start);
    error_set(reader->error, STATUS_BAD_FILE, "lines of the form 'name: value' are wanted here");
    return is_blank(node) ? 0 : -1;
}

static bool read_fields(Reader *reader, const yaml_node_t *node, const Field *fields,
                        ChoiceAt *keys, void *into) {
    int count = pair_count(reader, node);
    unsigned seen = 0;
    for (int i = 0; i < count; i++) {
        const yaml_node_pair_t *pair = &node->data.mapping.pairs.start[i];
        const char *key = scalar(reader, node_at(reader, pair->key));
        int index = 0;
        if (!key || !choice_parse(keys, "key", key, &index, reader->error))
            return false;
        if (seen >> index & 1)
            return FAIL_FILE(reader->error, "'%s' is given twice; a new stage begins with a dash",
                             key);
        seen |= 1U << index;
        if (!fields[index].read(reader, node_at(reader, pair->value),
                                (char *)into + fields[index].offset))
            return false;
    }
    return count >= 0;
}

static bool read_string(Reader *reader, const yaml_node_t *node, void *field) {
    const char *text = scalar(reader, node);
    if (text)
        *(char **)field = copy_string(text);
    return text != NULL;
}

static bool read_prose(Reader *reader, const yaml_node_t *node, void *field) {
    char *filled =
        read_string(reader, node, field) ? text_fill(*(char **)field, NULL, reader->error) : NULL;
    bool valid = filled != NULL;
    free(filled);
    return valid;
}

static bool read_view(Reader *reader, const yaml_node_t *node, void *field) {
    return read_string(reader, node, field) &&
           (!lesson_view_choice ||
            choice_parse(lesson_view_choice, "view", *(char **)field, &(int){0}, reader->error));
}

static bool read_number(Reader *reader, const yaml_node_t *node, void *field) {
    const char *text = scalar(reader, node);
    return text && parse_step("this", text, field, reader->error);
}

static bool read_layer(Reader *reader, const yaml_node_t *node, void *field) {
    const char *text = scalar(reader, node);
    return text &&
           parse_step("layer", strcmp(text, "out") == 0 ? "1001" : text, field, reader->error);
}

static const Choice *truth_choice(int index) {
    static const Choice words[] = {{"false", "", ""}, {"true", "", ""}, {"no", "", ""},
                                   {"yes", "", ""},   {"off", "", ""},  {"on", "", ""}};
    return index < COUNT(words) ? &words[index] : NULL;
}

static bool read_flag(Reader *reader, const yaml_node_t *node, void *field) {
    const char *text = scalar(reader, node);
    int index = 0;
    bool valid = text && choice_parse(truth_choice, "answer", text, &index, reader->error);
    *(bool *)field = index % 2;
    return valid;
}

// [64, 32] is read as 64,32, and a file is looked for beside the lesson.
static char *setting_value(Reader *reader, const Setting *setting, const yaml_node_t *node) {
    char *value = NULL;
    size_t size = 0;
    FILE *out = string_stream(&value, &size);
    const char *part = "";
    for (int i = 0; i < item_count(node) && (part = scalar(reader, item_at(reader, node, i)));
         i++) {
        if (setting_names_file(setting, part) && !strchr("/~", *part))
            fprintf(out, "%.*s", (int)(file_name(reader->path) - reader->path), reader->path);
        fprintf(out, "%s%s", i ? "," : "", part);
    }
    fclose(out);
    if (part)
        return value;
    free(value);
    return NULL;
}

static bool read_changes(Reader *reader, const yaml_node_t *node, void *field) {
    int count = pair_count(reader, node);
    bool valid = count >= 0;
    for (int i = 0; i < count && valid; i++) {
        const yaml_node_pair_t *pair = &node->data.mapping.pairs.start[i];
        const char *name = scalar(reader, node_at(reader, pair->key));
        const Setting *setting = name ? setting_parse_name(name, reader->error) : NULL;
        // Opening someone's lesson must never write to a file.
        if (setting == setting_named("save-weights"))
            return FAIL_FILE(reader->error,
                             "save-weights cannot be set from a file; give it on the command line");
        char *value = setting ? setting_value(reader, setting, node_at(reader, pair->value)) : NULL;
        Settings trial = *settings_default();
        valid = value && settings_set(&trial, setting, value, reader->error);
        if (valid)
            changes_add(field, 0, setting, value, i > 0);
        free(value);
    }
    return valid;
}

static bool read_settings(Reader *reader, const yaml_node_t *node, void *field) {
    Changes changes = {0};
    bool valid =
        read_changes(reader, node, &changes) && changes_set(&changes, field, reader->error);
    changes_free(&changes);
    return valid;
}

static bool read_claims(Reader *reader, const yaml_node_t *node, void *field) {
    Claims *claims = field;
    claims->items = NEW(Claim, item_count(node));
    for (int i = 0; i < item_count(node); i++) {
        const char *text = scalar(reader, item_at(reader, node, i));
        if (!text || !claim_judge(text, NULL, &(Finding){0}, reader->error))
            return false;
        claims->items[claims->count++] = (Claim){copy_string(text), reader->line};
    }
    return true;
}

static bool read_locks(Reader *reader, const yaml_node_t *node, void *field) {
    for (int i = 0; i < item_count(node); i++) {
        const char *name = scalar(reader, item_at(reader, node, i));
        const Setting *setting = name ? setting_parse_name(name, reader->error) : NULL;
        if (!setting)
            return false;
        *(uint64_t *)field |= UINT64_C(1) << (setting - setting_table);
    }
    return true;
}

#define FIELD(type, key, reader, member) \
    { {key, "", ""}, reader, offsetof(type, member) }
#define KEYS(name)                                                                 \
    static const Choice *name##_key(int index) {                                   \
        return index < COUNT(name##_fields) ? &name##_fields[index].choice : NULL; \
    }

static const Field stage_fields[] = {
    FIELD(Stage, "text", read_prose, text),        FIELD(Stage, "question", read_prose, question),
    FIELD(Stage, "set", read_changes, set),        FIELD(Stage, "restart", read_flag, restart),
    FIELD(Stage, "steps", read_number, steps),     FIELD(Stage, "pace", read_number, pace),
    FIELD(Stage, "view", read_view, view),         FIELD(Stage, "layer", read_layer, layer),
    FIELD(Stage, "explore", read_number, explore), FIELD(Stage, "theory", read_flag, theory),
    FIELD(Stage, "claims", read_claims, claims),
};
KEYS(stage)

static const Field exercise_fields[] = {
    FIELD(Exercise, "goal", read_claims, goal),
    FIELD(Exercise, "locked", read_locks, locked),
    FIELD(Exercise, "answer", read_changes, answer),
    FIELD(Exercise, "steps", read_number, steps),
};
KEYS(exercise)

static bool read_stages(Reader *reader, const yaml_node_t *node, void *field) {
    Lesson *lesson = field;
    lesson->stages = NEW(Stage, item_count(node));
    for (int i = 0; i < item_count(node); i++) {
        const yaml_node_t *item = item_at(reader, node, i);
        Stage *stage = &lesson->stages[lesson->stage_count++];
        stage->line = reader->line;
        if (!read_fields(reader, item, stage_fields, stage_key, stage))
            return false;
    }
    return true;
}

static bool read_exercise(Reader *reader, const yaml_node_t *node, void *field) {
    Exercise *exercise = field;
    return read_fields(reader, node, exercise_fields, exercise_key, exercise) &&
           (exercise->goal.count > 0 || FAIL_FILE(reader->error, "an exercise needs a goal"));
}

static bool read_version(Reader *reader, const yaml_node_t *node, void *field) {
    int64_t version = 0;
    return read_number(reader, node, &version) &&
           (version == LESSON_FORMAT ||
            FAIL_FILE(reader->error, "this file is in format %s, and this gradfall reads format %d",
                      format_count(version).text, LESSON_FORMAT));
}

static const Field lesson_fields[] = {
    {{"gradfall", "", ""}, read_version, 0},
    FIELD(Lesson, "title", read_string, title),
    FIELD(Lesson, "summary", read_string, summary),
    FIELD(Lesson, "source", read_string, source),
    FIELD(Lesson, "settings", read_settings, settings),
    {{"stages", "", ""}, read_stages, 0},
    FIELD(Lesson, "exercise", read_exercise, exercise),
};
KEYS(lesson)

// The settings must make sense together in every stage.
static bool check_stages(Reader *reader, const Lesson *lesson) {
    Settings settings = lesson->settings;
    FOR_EACH (const Stage, stage, lesson->stages, lesson->stage_count) {
        reader->line = stage->line;
        if (stage->restart)
            settings = lesson->settings;
        FOR_EACH (const Change, change, stage->set.items, stage->set.count)
            (stage->restart ? settings_set : settings_change)(&settings, change->setting,
                                                              change->value, reader->error);
        // A later stage at the same step may yet put it right.
        bool settled =
            stage->steps > 0 || stage->text || stage + 1 == lesson->stages + lesson->stage_count;
        if (settled && !*settings.weights && !settings_check(&settings, reader->error))
            return false;
    }
    return true;
}

static bool read_lesson(Reader *reader, Lesson *lesson) {
    if (!yaml_document_get_root_node(&reader->document))
        return FAIL_FILE(reader->error, "it is empty");
    if (!read_fields(reader, node_at(reader, 1), lesson_fields, lesson_key, lesson))
        return false;
    if (lesson->stage_count == 0) {
        RESIZE(lesson->stages, Stage, 1);
        lesson->stages[lesson->stage_count++] = (Stage){.line = 1};
    }
    if (!lesson->title)
        lesson->title = copy_string(file_name(lesson->name));
    if (!lesson->summary)
        lesson->summary = copy_string(lesson->title);
    return check_stages(reader, lesson);
}

Lesson *lesson_parse(const char *name, const char *text, Error *error) {
    Lesson *lesson = NEW(Lesson, 1);
    lesson->name = copy_string(name);
    lesson->settings = *settings_default();
    lesson->exercise.steps = USUAL_STEPS;
    Reader reader = {.path = name, .error = error, .line = 1};
    bool read =
        document_load(&reader.document, text, &reader.line, error) && read_lesson(&reader, lesson);
    yaml_document_delete(&reader.document);
    if (read)
        return lesson;
    error->status = STATUS_BAD_FILE;
    error_prefix(error, "%s: line %d", name, reader.line);
    lesson_free(lesson);
    return NULL;
}

Lesson *lesson_read(const char *path, Error *error) {
    char *text = input_read_text(path, MOST_BYTES, error);
    Lesson *lesson = text ? lesson_parse(path, text, error) : NULL;
    if (!text)
        error_prefix(error, "%s", path);
    free(text);
    return lesson;
}
