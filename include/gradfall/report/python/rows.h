// How the script comes by the run's rows, and makes examples of them.
#pragma once

#include "gradfall/report/python/template.h"
#include "gradfall/train/run.h"

bool python_fill_rows(Template *template, const Run *run, Error *error);
