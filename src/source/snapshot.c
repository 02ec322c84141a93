#include "gradfall/source/snapshot.h"

#include <stdlib.h>

void snapshot_free(Snapshot *snapshot) {
    if (!snapshot)
        return;
    for (int i = 0; i < snapshot->lane_count; i++) {
        free(snapshot->lanes[i].stats);
        script_free(snapshot->lanes[i].script);
    }
    free(snapshot->detail);
    free(snapshot->theory);
    free(snapshot->wiring);
    free(snapshot->diagram);
    free(snapshot);
}
