// Running out of memory gets a status, and the tracker carries on.

#include <sys/resource.h>

#include "walk.h"

enum { MIB = 1 << 20, CROWD = 200000 };

static void a_model_over_the_limit_opens_with_a_higher_one(const ForecaseTracker *tracker) {
    ForecaseTracker *opened = NULL;
    ForecaseBytes bytes;
    OK(forecase_tracker_to_bytes(tracker, &bytes));
    OK(forecase_tracker_save(tracker, "c-limits.model"));
    FAILS(forecase_tracker_from_bytes_within(bytes.data, bytes.size, MIB, &opened), FORECASE_STATUS_TOO_LARGE, "1 MB");
    FAILS(forecase_tracker_load_within("c-limits.model", MIB, &opened), FORECASE_STATUS_TOO_LARGE, "c-limits.model");
    OK(forecase_tracker_load_within("c-limits.model", SIZE_MAX, &opened));
    forecase_tracker_free(opened);
    forecase_bytes_free(bytes);
}

static void too_many_players_are_refused(ForecaseTracker *tracker) {
    const struct rlimit limit = {(rlim_t)512 * MIB, (rlim_t)512 * MIB};
    ForecaseSighting *crowd = calloc(CROWD, sizeof *crowd);
    CHECK(crowd != NULL && setrlimit(RLIMIT_AS, &limit) == 0);
    for (size_t player = 0; player < CROWD; player++) {
        crowd[player] = (ForecaseSighting){.time = 3, .player = player};
    }
    FAILS(forecase_tracker_observe(tracker, crowd, CROWD, NULL), FORECASE_STATUS_OUT_OF_MEMORY, "200000 players");
    OK(forecase_tracker_observe(tracker, crowd, 2, NULL));
    free(crowd);
}

int main(void) {
    ForecaseTracker *tracker = after_a_walk();
    a_model_over_the_limit_opens_with_a_higher_one(tracker);
    too_many_players_are_refused(tracker);
    forecase_tracker_free(tracker);
    return EXIT_SUCCESS;
}
