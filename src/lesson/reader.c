#include "gradfall/lesson/reader.h"

#include "gradfall/base/file.h"

#include "gradfall/data/input.h"
#include "gradfall/lesson/claim.h"
#include "gradfall/lesson/document.h"
#include "gradfall/lesson/node.h"

#include <stdlib.h>
#include <string.h>

ChoiceAt *lesson_view_choice;

typedef bool FieldReader(Reader *reader, const yaml_node_t *node, void *field);

// A key of a mapping, and where in a structure its value goes.
typedef struct {
    Choice choice;
    FieldReader *read;
    size_t offset;
} Field;

static bool read_fields(Reader *reader, const yaml_node_t *node, const Field *fields,
                        ChoiceAt *keys, void *into) {
    int count = node_pair_count(reader, node);
    unsigned seen = 0;
    for (int i = 0; i < count; i++) {
        const yaml_node_pair_t *pair = &node->data.mapping.pairs.start[i];
        const char *key = node_text(reader, node_at(reader, pair->key));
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
    const char *text = node_text(reader, node);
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
    const char *text = node_text(reader, node);
    return text && parse_step("this", text, field, reader->error);
}

static bool read_layer(Reader *reader, const yaml_node_t *node, void *field) {
    const char *text = node_text(reader, node);
    return text &&
           parse_step("layer", strcmp(text, "out") == 0 ? "1001" : text, field, reader->error);
}

static bool read_flag(Reader *reader, const yaml_node_t *node, void *field) {
    const char *text = node_text(reader, node);
    *(bool *)field = text && yaml_word(text) == WORD_TRUE;
    return text && (yaml_word(text) != WORD_OTHER ||
                    FAIL_FILE(reader->error, "this takes true or false, not '%.40s'", text));
}

// null is a setting's default, and so is false where that default is to do without.
static const char *value_of_word(const Setting *setting, YamlWord word) {
    bool is_switch = setting->choices == switch_choice;
    bool can_be_none = setting->choices && choice_find(setting->choices, "none") >= 0;
    if (word == WORD_TRUE)
        return is_switch ? "on" : NULL;
    if (word == WORD_FALSE && (is_switch || can_be_none))
        return is_switch ? "off" : "none";
    bool starts_off = strcmp(setting->fallback, "0") == 0 || strcmp(setting->fallback, "none") == 0;
    return word == WORD_NULL || (word == WORD_FALSE && starts_off) ? setting->fallback : NULL;
}

// A file is looked for beside the lesson.
static void write_path(FILE *out, const Reader *reader, const char *path) {
    bool relative = !strchr("/~", *path) && strcmp(path, "-") != 0;
    fprintf(out, "%.*s%s", relative ? (int)(file_name(reader->path) - reader->path) : 0,
            reader->path, path);
}

// [64, 32] is read as 64,32.
static char *setting_value(Reader *reader, const Setting *setting, const yaml_node_t *node) {
    const char *word = value_of_word(setting, node_word(node));
    if (word)
        return copy_string(word);
    char *value = NULL;
    size_t size = 0;
    FILE *out = string_stream(&value, &size);
    const char *part = "";
    for (int i = 0;
         i < node_item_count(node) && (part = node_text(reader, node_item(reader, node, i))); i++) {
        fputs(i ? "," : "", out);
        if (setting_names_file(setting, part))
            write_path(out, reader, part);
        else
            fputs(part, out);
    }
    fclose(out);
    if (part)
        return value;
    free(value);
    return NULL;
}

// In format 1, a line at the prompt that gave one setting twice was saved as it was typed.
static bool check_unrepeated(Reader *reader, const Changes *changes, const Setting *setting) {
    FOR_EACH (const Change, change, changes->items, changes->count)
        if (change->setting == setting && !(reader->saved_in_first && reader->in_stages))
            return FAIL_FILE(reader->error, "'%s' is given twice", setting->choice.name);
    return true;
}

static bool read_changes(Reader *reader, const yaml_node_t *node, void *field) {
    int count = node_pair_count(reader, node);
    bool valid = count >= 0;
    for (int i = 0; i < count && valid; i++) {
        const yaml_node_pair_t *pair = &node->data.mapping.pairs.start[i];
        const char *name = node_text(reader, node_at(reader, pair->key));
        const Setting *setting = name ? setting_parse_name(name, reader->error) : NULL;
        // Opening someone's lesson must never write to a file.
        if (setting == setting_named("save-weights"))
            return FAIL_FILE(reader->error,
                             "save-weights cannot be set from a file; give it on the command line");
        if (!setting || !check_unrepeated(reader, field, setting))
            return false;
        const yaml_node_t *given = node_at(reader, pair->value);
        // A null among the starting settings is not given, and so may follow the model or a file.
        if (node_word(given) == WORD_NULL && !reader->in_stages)
            continue;
        char *value = setting_value(reader, setting, given);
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
    claims->items = NEW(Claim, node_item_count(node));
    for (int i = 0; i < node_item_count(node); i++) {
        const char *text = node_text(reader, node_item(reader, node, i));
        if (!text || !claim_judge(text, NULL, &(Finding){0}, reader->error))
            return false;
        claims->items[claims->count++] = (Claim){copy_string(text), reader->line};
    }
    return true;
}

static bool read_locks(Reader *reader, const yaml_node_t *node, void *field) {
    for (int i = 0; i < node_item_count(node); i++) {
        const char *name = node_text(reader, node_item(reader, node, i));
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
    lesson->stages = NEW(Stage, node_item_count(node));
    reader->in_stages = true;
    for (int i = 0; i < node_item_count(node); i++) {
        const yaml_node_t *item = node_item(reader, node, i);
        Stage *stage = &lesson->stages[lesson->stage_count++];
        stage->line = reader->line;
        if (!read_fields(reader, item, stage_fields, stage_key, stage))
            return false;
    }
    reader->in_stages = false;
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
           ((version >= 1 && version <= LESSON_FORMAT) ||
            FAIL_FILE(reader->error, "this file is in format %s, and this gradfall reads 1 to %d",
                      format_count(version).text, LESSON_FORMAT));
}

static bool read_digests(Reader *reader, const yaml_node_t *node, void *field) {
    int count = node_pair_count(reader, node);
    for (int i = 0; i < count; i++) {
        const yaml_node_pair_t *pair = &node->data.mapping.pairs.start[i];
        const char *name = node_text(reader, node_at(reader, pair->key));
        const char *digits = name ? node_text(reader, node_at(reader, pair->value)) : NULL;
        if (!digits)
            return false;
        char *path = NULL;
        size_t size = 0;
        FILE *out = string_stream(&path, &size);
        write_path(out, reader, name);
        fclose(out);
        digests_set(field, path, (uint32_t)strtoul(digits, NULL, 16));
        free(path);
    }
    return count >= 0;
}

static Lesson *lesson_new(const char *name) {
    Lesson *lesson = NEW(Lesson, 1);
    lesson->name = copy_string(name);
    lesson->settings = *settings_default();
    lesson->exercise.steps = USUAL_STEPS;
    return lesson;
}

static const Field rival_fields[] = {
    FIELD(Lesson, "settings", read_settings, settings),
    {{"stages", "", ""}, read_stages, 0},
};
KEYS(rival)

static bool read_rivals(Reader *reader, const yaml_node_t *node, void *field) {
    Lesson *lesson = field;
    if (node_item_count(node) > MOST_LESSON_RIVALS)
        return FAIL_FILE(reader->error, "a race has at most %d rivals", MOST_LESSON_RIVALS);
    for (int i = 0; i < node_item_count(node); i++) {
        Lesson *rival = lesson->rivals[lesson->rival_count++] = lesson_new(lesson->name);
        if (!read_fields(reader, node_item(reader, node, i), rival_fields, rival_key, rival))
            return false;
    }
    return true;
}

static const Field lesson_fields[] = {
    {{"gradfall", "", ""}, read_version, 0},
    FIELD(Lesson, "title", read_string, title),
    FIELD(Lesson, "summary", read_string, summary),
    FIELD(Lesson, "source", read_string, source),
    FIELD(Lesson, "settings", read_settings, settings),
    {{"stages", "", ""}, read_stages, 0},
    FIELD(Lesson, "exercise", read_exercise, exercise),
    {{"rivals", "", ""}, read_rivals, 0},
    FIELD(Lesson, "digests", read_digests, digests),
};
KEYS(lesson)

// The settings must make sense together in every stage.
static bool finish_stages(Reader *reader, Lesson *lesson) {
    if (lesson->stage_count == 0) {
        RESIZE(lesson->stages, Stage, 1);
        lesson->stages[lesson->stage_count++] = (Stage){.line = 1};
    }
    Settings settings = lesson->settings;
    bool shape_known = !*settings.weights; // as in script_check
    FOR_EACH (const Stage, stage, lesson->stages, lesson->stage_count) {
        reader->line = stage->line;
        if (stage->restart) {
            settings = lesson->settings;
            shape_known = !*settings.weights;
        }
        FOR_EACH (const Change, change, stage->set.items, stage->set.count) {
            (stage->restart ? settings_set : settings_change)(&settings, change->setting,
                                                              change->value, reader->error);
            shape_known &= !*settings.weights;
        }
        // A later stage at the same step may yet put it right.
        bool settled =
            stage->steps > 0 || stage->text || stage + 1 == lesson->stages + lesson->stage_count;
        if (settled && shape_known && !settings_check(&settings, reader->error))
            return false;
    }
    return true;
}

static bool read_lesson(Reader *reader, Lesson *lesson) {
    if (!yaml_document_get_root_node(&reader->document))
        return FAIL_FILE(reader->error, "it is empty");
    if (!read_fields(reader, node_at(reader, 1), lesson_fields, lesson_key, lesson))
        return false;
    if (!lesson->title)
        lesson->title = copy_string(file_name(lesson->name));
    if (!lesson->summary)
        lesson->summary = copy_string(lesson->title);
    for (int i = 0; i < lesson->rival_count; i++)
        if (!finish_stages(reader, lesson->rivals[i]))
            return false;
    return finish_stages(reader, lesson);
}

Lesson *lesson_parse(const char *name, const char *text, Error *error) {
    static const char first_format[] = RUN_FILE_HEADING "gradfall: 1\n";
    Lesson *lesson = lesson_new(name);
    Reader reader = {.path = name,
                     .error = error,
                     .line = 1,
                     .saved_in_first = strncmp(text, first_format, strlen(first_format)) == 0};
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
    char *text = input_read_text(path, MOST_LESSON_BYTES, error);
    Lesson *lesson = text ? lesson_parse(path, text, error) : NULL;
    if (!text)
        error_prefix(error, "%s", path);
    free(text);
    return lesson;
}
