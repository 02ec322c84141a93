// The live screen's state, and the services that keys, views and panels call.
#pragma once

#include "gradfall/lesson/lesson.h"
#include "gradfall/source/source.h"
#include "gradfall/ui/graphics/abilities.h"
#include "gradfall/ui/hotspot.h"
#include "gradfall/ui/keys.h"
#include "gradfall/ui/prompt_line.h"
#include "gradfall/ui/scene.h"

typedef enum {
    PANEL_NONE,
    PANEL_OPTIONS,
    PANEL_MENU,
    PANEL_HELP,
    PANEL_PROMPT,
    PANEL_FIXES,
    PANEL_LESSONS,
    PANEL_REPLACE,
    PANEL_COUNT
} PanelId;

typedef struct {
    Lesson *lesson;          // NULL when none is playing
    int stage, loaded_stage; // they differ while a question is asked
    bool asking;
    int64_t end;        // the step at which the stage stops
    uint64_t loaded_at; // in commands sent
    int changes_then;
    char *text; // with its numbers filled in
    bool strayed, judged, claims_hold, goal_met;
    bool hints_before;
} Player;

typedef struct {
    int width, height;
} ScreenSize;

// What the last frame offers the mouse.
typedef struct {
    Hotspots hotspots;
    int view; // that they were drawn for
    PanelId panel;
    Hotspot held; // by a button that is still down; without a handler if none is
} Clickable;

struct App {
    Scene scene;
    Source *source;
    uint64_t commands_sent;
    uint64_t last_edit;  // the count at the last command that moves the bars
    uint64_t last_seek;  // and at the last seek
    uint64_t last_jump;  // and at the last that may bring other settings back
    uint64_t last_start; // and when a lesson or a saved run was opened
    int64_t seek_goal;
    Request request;
    bool paused; // as the user has asked
    GlyphTier glyphs;
    Pixels pixels;      // what the terminal offers
    bool prefers_cells; // as the user has asked
    PanelId panel;
    int cursor, option_cursor; // in the open list, and in the options panel
    Prompt prompt;
    PanelId under_prompt; // which comes back when it closes
    Player player;
    int changes_made; // to the run, by keys or by a lesson
    ScreenSize size;  // of the last frame
    int footer_rows;  // below its view
    Clickable clickable;
    struct {
        char path[PROMPT_LENGTH];
        int kind; // of export
        void (*write)(App *app, const char *path);
    } saving;          // while it asks whether to replace a file
    char *opened_path; // of the lesson or saved run that is playing, or NULL
    bool opened_bare_run;

    Notice message;
    double message_until;
    int notices_seen;
    bool quit;
};

// Takes the source over.
App *app_new(Source *source, const Settings *settings, bool paused);
void app_free(App *app);

// Whether the snapshot shows the effect of every key.
bool app_is_current(const App *app);

bool app_in_pixels(const App *app);

// A command that the source lacks is dropped.
void app_send(App *app, SourceCommand command);

// Whether the source takes all of these. If not, it says so.
bool app_may(App *app, CommandSet commands);

// Brings the scene's findings up to date. Returns whether a search is still at work.
bool app_follow_searches(App *app);

void app_open(App *app, PanelId panel);
void app_open_lessons(App *app);
void app_open_prompt(App *app, const char *text); // with `text` already typed

// Makes the changes, and frees them. On failure it shows why, and nothing is changed.
bool app_change(App *app, Changes changes);
bool app_set(App *app, const Setting *setting, const char *value);
bool app_assign(App *app, const char *assignments); // "init=he gain=1"

// Shown in place of the key bar: an error until the next key, and news for a few seconds.
PRINTF_LIKE(2) void app_tell(App *app, const char *format, ...);
void app_complain(App *app, const Error *error);
void app_show_notice(App *app, const Notice *notice);
