// What the network answers, in the form that suits its data.
#pragma once

#include "gradfall/stats/stats.h"

enum { MOST_POINTS = 600, MOST_NAMED_CLASSES = 12, MOST_WRITTEN = 600 };

typedef enum {
    PREDICT_REGIONS,   // two inputs
    PREDICT_CURVE,     // one input and a number
    PREDICT_CONFUSION, // a few classes
    PREDICT_SAMPLES,   // many classes
    PREDICT_SCATTER,   // a number
    PREDICT_TEXT,      // what it writes
} PredictionKind;

typedef struct {
    float x, y, value;
} PlotPoint;

typedef struct {
    float value;      // the class, or the number
    float confidence; // 0 for a tie, up to 1
} Answer;

typedef struct {
    float left, right, bottom, top;
} Bounds;

enum { MOST_PICTURES = 24, MOST_PICTURE_SIDE = 32 };

typedef struct {
    uint8_t greys[MOST_PICTURE_SIDE * MOST_PICTURE_SIDE];
    char said[24];
    bool right;
} Picture;

typedef struct {
    PredictionKind kind;
    int classes;
    bool from_test_rows;
    Bounds bounds;
    Spread targets;
    Spread x_units,
        y_units; // a place in the bounds is mean + deviation × that, in the data's own units
    int point_count;
    int added_count; // the first of the points, which were added by hand
    PlotPoint points[MOST_POINTS];
    int test_count; // where `points` are training rows
    PlotPoint test_points[MOST_POINTS];
    char names[MOST_NAMED_CLASSES][24]; // of the classes, or of each sample's true class
    char guesses[MOST_NAMED_CLASSES][24];
    int confusion[MOST_NAMED_CLASSES][MOST_NAMED_CLASSES]; // [true][answered]
    char written[4 * MOST_WRITTEN + 1];
    int picture_count, picture_side; // where the rows are square images
    Picture pictures[MOST_PICTURES];
    int columns, rows;
    Answer grid[]; // from the top left
} Prediction;
