#include "gradfall/report/savers.h"

#include "gradfall/lesson/writer.h"
#include "gradfall/report/export.h"
#include "gradfall/report/export_kinds.h"

#include <stdlib.h>

static bool arrive(Session *session, const char *path, Error *error) {
    return session_arrive(session) || FAIL_FILE(error, "interrupted, so %s was not saved", path);
}

static bool weights_of(Session *session, const char *path, int64_t unused, Error *error) {
    return arrive(session, path, error) && run_save_weights(session->lanes[0]->run, path, error);
}

// The scripts say all, so this need not wait for a seek.
static bool run_of(Session *session, const char *path, int64_t unused, Error *error) {
    const Script *scripts[MOST_LANES];
    for (int i = 0; i < session->lane_count; i++)
        scripts[i] = session->lanes[i]->script;
    return run_file_save(scripts, session->lane_count, session_position(session), path, error);
}

static bool export_of(Session *session, const char *path, int64_t kind, Error *error) {
    if (!arrive(session, path, error))
        return false;
    const ExportKind *export = &export_table[kind];
    Exported exported = {session->lanes[0], MAX(session_position(session), USUAL_STEPS),
                         USUAL_EVERY, NULL};
    bool saved = (!export->prepare || export->prepare(&exported, error)) &&
                 file_save(path, export->write, &exported, error);
    free(exported.text);
    return saved;
}

Saver *const savers[SAVE_KINDS] = {
    [SAVE_RUN] = run_of, [SAVE_WEIGHTS] = weights_of, [SAVE_EXPORT] = export_of};
