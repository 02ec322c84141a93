#include "gradfall/measure/activation_curves.h"

#include "gradfall/measure/distributions.h"
#include "gradfall/net/exec/buffers.h"

#include <float.h>
#include <math.h>

enum { USUAL_REACH = 6 };

// Wide enough for most of the layer's values, in steps that hold still.
static double reach_for(const ActivationCurves *curves) {
    if (curves->zoom > 0)
        return pow(10, 1 - curves->zoom);
    for (int decade = 0;; decade++) {
        double reach = fmax((double)USUAL_REACH, pow(10, decade));
        int outside = 0;
        for (int i = 0; i < curves->count; i++)
            outside += isfinite(curves->own_z[i]) && fabsf(curves->own_z[i]) > reach;
        if (outside * 10 <= curves->count || decade == FLT_MAX_10_EXP - 1)
            return reach;
    }
}

static void work_out(ActivationCurves *curves, const Activation *f, ActivationOptions options) {
    curves->names = &f->choice;
    curves->corner = f->corner;
    curves->slope_limit = f->slope_limit;
    curves->steepest = (float)f->steepest;
    curves->flat_slope = (float)(SATURATED_SLOPE * f->steepest);
    curves->reach = reach_for(curves);
    f->apply(curves->value, curves->slope, curves->z, VECTOR_FLOATS, options);
    curves->slope_at_zero = curves->slope[0];
    for (int i = 0; i < CURVE_POINTS; i++)
        curves->z[i] = (float)(curves->reach * (2 * i + 1 - CURVE_POINTS) / (CURVE_POINTS - 1));
    f->apply(curves->value, curves->slope, curves->z, CURVE_POINTS, options);
    f->apply(curves->own_value, curves->own_slope, curves->own_z, MOST_Z_SAMPLES, options);
}

void *activation_curves_measure(Timeline *timeline, const Request *request) {
    Pass *pass = run_in_detail(timeline->run);
    if (!pass)
        return NULL;
    ActivationCurves *curves = NEW(ActivationCurves, 1);
    curves->layer = MIN(request->layer, pass->graph->row_count - 2);
    curves->zoom = request->variant;
    if (curves->layer >= 0) {
        const Context *c = &pass->contexts[pass->graph->rows[curves->layer].activated];
        ActivationSite site = pass_site(pass, curves->layer);
        curves->count = sample_entries(curves->own_z, MOST_Z_SAMPLES, &site.input);
        work_out(curves, c->node->activation, activation_options(c, &pass->batch));
    }
    pass_free(pass);
    return curves;
}
