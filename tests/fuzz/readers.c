// libFuzzer's way in to each reader. GRADFALL_READER names it, and the current folder is scratch.
#include "gradfall/data/csv.h"
#include "gradfall/data/idx.h"
#include "gradfall/lesson/reader.h"
#include "gradfall/ui/command.h"
#include "gradfall/ui/player.h"
#include "gradfall/weights/state_dict.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

// The prompt's commands are read but not carried out, since one line can ask for hours of training.
static uint64_t drop_command(Source *source, SourceCommand command) {
    source_command_free(&command);
    return 0;
}

static const Progress *no_findings(Source *source, SearchKind search) {
    return NULL;
}

static void write_file(const char *path, const char *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
        abort();
}

static void read_csv(char *bytes, size_t size) {
    write_file("input", bytes, size);
    table_release(csv_read(&(DataSpec){.source = "input", .task = (int)(size % 3)}, &(Error){0}));
}

// The first 12 bytes are the labels' file.
static void read_idx(char *bytes, size_t size) {
    write_file("train-labels-idx1-ubyte", bytes, MIN(size, 12));
    write_file("train-images-idx3-ubyte", bytes + MIN(size, 12), size - MIN(size, 12));
    table_release(idx_read(".", 0, &(Error){0}));
}

static void read_safetensors(char *bytes, size_t size) {
    StateDict dict;
    write_file("input", bytes, size);
    Error error = {0};
    state_dict_close(&dict, state_dict_open(&dict, "input", 2, &error), &error);
}

static void read_lesson(char *bytes, size_t size) {
    Lesson *lesson = lesson_parse("input", bytes, &(Error){0});
    if (lesson)
        script_free(lesson_whole_script(lesson, &(int64_t){0}));
    lesson_free(lesson);
}

// With no slash, a line can name no file outside the scratch folder.
static void read_prompt(char *bytes, size_t size) {
    for (char *at = bytes; (at = strchr(at, '/'));)
        *at = '_';
    bytes[MIN(size, PROMPT_LENGTH - 1)] = '\0';
    Source source = {
        .abilities = CAN(COMMAND_KINDS) - 1, .send = drop_command, .findings = no_findings};
    App *app = app_new(&source, settings_default(), true);
    command_about(bytes, &app->scene.settings);
    Completions found = command_complete(bytes);
    completions_free(&found);
    command_run(app, bytes);
    player_stop(app);
    scene_free(&app->scene);
    free(app);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const struct {
        const char *name;
        void (*read)(char *bytes, size_t size);
    } readers[] = {{"csv", read_csv},
                   {"idx", read_idx},
                   {"safetensors", read_safetensors},
                   {"lesson", read_lesson},
                   {"prompt", read_prompt}};
    static const char *wanted;
    if (!wanted) {
        wanted = getenv("GRADFALL_READER");
        text_use_utf8();
    }
    char *copy = memcpy(NEW(char, size + 1), bytes, size);
    for (int i = 0; wanted && i < COUNT(readers); i++)
        if (strcmp(wanted, readers[i].name) == 0)
            readers[i].read(copy, size);
    free(copy);
    return 0;
}
