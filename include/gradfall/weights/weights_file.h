// A safetensors file in memory. While anyone holds it, its path gives the same tensors, whatever
// has become of the file.
#pragma once

#include "gradfall/weights/safetensors.h"

#include <sys/stat.h>

typedef struct WeightsFile WeightsFile;
struct WeightsFile {
    char *path;
    TensorList tensors;
    // For weights_file.c alone:
    struct stat about;
    int holders;
    int outdated; // by that many readings; -1 if its own was taken back
    WeightsFile *next;
};

WeightsFile *weights_file_open(const char *path, Error *error);
WeightsFile *weights_file_keep(WeightsFile *file);
void weights_file_release(WeightsFile *file); // may be NULL

// Makes the next opening of `path` read it afresh.
void weights_file_forget(const char *path);
void weights_file_recall(const char *path); // takes the last of those back
