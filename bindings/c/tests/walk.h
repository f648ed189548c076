#ifndef WALK_H
#define WALK_H

#include "check.h"

static const ForecaseVec3 ORIGIN = {0, 0, 0};

// Player 1 has walked along x at 100 units a second, up to x = 200, with y up.
static inline ForecaseTracker *after_a_walk(void) {
    ForecaseTracker *tracker = NULL;
    OK(forecase_tracker_new(&(ForecaseConfig){.up = FORECASE_UP_Y, .capacity = 64}, &tracker));
    for (int tick = 0; tick <= 40; tick++) {
        ForecaseSighting sighting = {.time = tick / 20.0, .player = 1, .position = {5.0 * tick, 0, 0}};
        OK(forecase_tracker_observe(tracker, &sighting, 1, NULL));
    }
    return tracker;
}

#endif
