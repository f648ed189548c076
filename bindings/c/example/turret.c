// A turret learns a strafing player's habit, and aims rockets by the forecast.

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "forecase.h"

enum { PLAYER = 1, FRAME_RATE = 60, FRAMES = 30 * FRAME_RATE };

// Ends the program on an error, and otherwise says whether there was an answer.
static bool answered(ForecaseStatus status) {
    if (status < 0) {
        fprintf(stderr, "forecase: %s\n", forecase_last_error());
        exit(EXIT_FAILURE);
    }
    return status == FORECASE_STATUS_OK;
}

// The player turns round once a second.
static ForecaseVec3 player_at(double time) {
    double phase = time - 2 * (int)(time / 2);
    return (ForecaseVec3){500, 250 * (phase < 1 ? phase : 2 - phase), 0};
}

int main(void) {
    ForecaseTracker *tracker = NULL;
    ForecaseForecast *forecast = NULL;
    answered(forecase_tracker_new(NULL, &tracker));
    answered(forecase_forecast_new(&forecast));

    const ForecaseVec3 muzzle = {0, 0, 0};
    const ForecaseProjectile rocket = {.speed = 900, .hit_radius = 40};
    int shots = 0;
    int hits = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        double now = (double)frame / FRAME_RATE;
        ForecaseSighting sighting = {.time = now, .player = PLAYER, .position = player_at(now)};
        answered(forecase_tracker_observe(tracker, &sighting, 1, NULL));

        ForecaseShot shot;
        if (frame % 25 == 0 && answered(forecase_tracker_forecast(tracker, PLAYER, forecast)) &&
            answered(forecase_forecast_intercept(forecast, muzzle, &rocket, &shot))) {
            double miss = shot.target.y - player_at(now + shot.flight_time).y;
            hits += miss * miss <= rocket.hit_radius * rocket.hit_radius;
            shots++;
        }
    }
    printf("%d of %d rockets hit\n", hits, shots);

    // Tomorrow's match starts from what was learned today.
    ForecaseBytes saved;
    ForecaseTracker *tomorrow = NULL;
    answered(forecase_tracker_to_bytes(tracker, &saved));
    answered(forecase_tracker_from_bytes(saved.data, saved.size, &tomorrow));
    answered(forecase_tracker_end_match(tomorrow));
    printf("The model takes %zu bytes\n", saved.size);

    forecase_bytes_free(saved);
    forecase_tracker_free(tomorrow);
    forecase_forecast_free(forecast);
    forecase_tracker_free(tracker);
    return hits * 2 > shots ? EXIT_SUCCESS : EXIT_FAILURE;
}
