#include "gradfall/draw/mark.h"

#include <math.h>

int nearest_slot(double share, int count) {
    return (int)fmax(0, fmin(share * count, count - 1));
}

double figure_across(const Figure *figure, double x) {
    return (x - figure->left) / (figure->right - figure->left);
}

double figure_down(const Figure *figure, double y) {
    return (figure->top - y) / (figure->top - figure->bottom);
}

int figure_column(const Figure *figure, double x) {
    return nearest_slot(figure_across(figure, x), figure->area.width);
}

int figure_row(const Figure *figure, double y) {
    return nearest_slot(figure_down(figure, y), figure->area.height);
}
