// Bad arguments get a status and a message that names them, and buffers are filled no further than they reach.

#include <math.h>
#include <string.h>

#include "walk.h"

#define REFUSED(word, ...) INVALID(forecase_tracker_observe(tracker, &(ForecaseSighting){__VA_ARGS__}, 1, NULL), word)

static void bad_settings_and_models_leave_a_null_handle(ForecaseTracker *tracker) {
    ForecaseTracker *made = tracker;
    INVALID(forecase_tracker_new(&(ForecaseConfig){.horizon = -1}, &made), "`horizon`");
    CHECK(made == NULL);
    INVALID(forecase_tracker_new(&(ForecaseConfig){.up = 9}, &made), "`up`");
    INVALID(forecase_tracker_new(NULL, NULL), "`out`");
    INVALID(forecase_tracker_load(NULL, &made), "`path`");
    FAILS(forecase_tracker_load("absent.model", &made), FORECASE_STATUS_SYSTEM_ERROR, "absent.model");
    FAILS(forecase_tracker_save(tracker, "absent/a.model"), FORECASE_STATUS_SYSTEM_ERROR, "absent/a.model");

    ForecaseBytes bytes;
    OK(forecase_tracker_to_bytes(tracker, &bytes));
    FAILS(forecase_tracker_from_bytes(bytes.data, bytes.size - 1, &made), FORECASE_STATUS_BAD_MODEL, "truncated");
    CHECK(made == NULL);
    forecase_bytes_free(bytes);
    forecase_bytes_free((ForecaseBytes){0});
    forecase_tracker_free(NULL);
}

static void bad_sightings_change_nothing(ForecaseTracker *tracker) {
    uint64_t before = 0;
    uint64_t after = 0;
    OK(forecase_tracker_checksum(tracker, &before));
    REFUSED("`position`", .time = 9, .position = {NAN, 0, 0});
    REFUSED("`time`", .time = INFINITY);
    REFUSED("FORECASE_HAS_FACING", .time = 9, .facing = {1, 0, 0});
    REFUSED("`flags`", .time = 9, .flags = 1U << 20);
    REFUSED("`flags`", .time = 9, .flags = FORECASE_FIRING | FORECASE_NOT_FIRING);
    REFUSED("`weapon` is not UTF-8", .time = 9, .weapon = "\xff");
    INVALID(forecase_tracker_observe(tracker, NULL, 1, NULL), "`sightings`");
    INVALID(forecase_tracker_observe(tracker, &(ForecaseSighting){0}, SIZE_MAX, NULL), "`sightings`");
    INVALID(forecase_tracker_observe(NULL, NULL, 0, NULL), "`tracker`");
    INVALID(forecase_tracker_merge(tracker, tracker), "`other`");

    size_t skipped = 0;
    OK(forecase_tracker_observe(tracker, NULL, 0, NULL));
    OK(forecase_tracker_observe(tracker, &(ForecaseSighting){.time = 1, .player = 1}, 1, &skipped));
    OK(forecase_tracker_checksum(tracker, &after));
    CHECK(skipped == 1 && before == after);
}

static void bad_questions_are_told_from_missing_answers(const ForecaseTracker *tracker, ForecaseForecast *forecast) {
    ForecaseVec3 point;
    ForecaseShot shot;
    double number = 0;
    CHECK(forecase_forecast_position_in(forecast, 1, &point) == FORECASE_STATUS_NO_FORECAST);
    OK(forecase_tracker_forecast(tracker, 1, forecast));
    CHECK(forecase_tracker_forecast(tracker, 2, forecast) == FORECASE_STATUS_NO_FORECAST);
    OK(forecase_forecast_time(forecast, &number));
    CHECK(number == 2);

    INVALID(forecase_forecast_position_in(forecast, NAN, &point), "`seconds`");
    INVALID(forecase_forecast_position_in(forecast, 1, NULL), "`out`");
    INVALID(forecase_forecast_radius_in(forecast, 1, 90, &number), "`share`");
    INVALID(forecase_forecast_aim_in(forecast, 1, -1, &point), "`hit_radius`");
    INVALID(forecase_forecast_intercept(forecast, ORIGIN, &(ForecaseProjectile){0}, &shot), "`speed`");
    INVALID(forecase_forecast_intercept(forecast, ORIGIN, &(ForecaseProjectile){.speed = 9, .skill = 1}, &shot),
            "FORECASE_HAS_SKILL");
    CHECK(forecase_forecast_intercept(forecast, ORIGIN, &(ForecaseProjectile){.speed = 1}, &shot) ==
          FORECASE_STATUS_OUT_OF_REACH);
    CHECK(forecase_forecast_veto(forecast, UINT32_MAX) == FORECASE_STATUS_BLOCKED);
    OK(forecase_forecast_veto(forecast, 0));
    OK(forecase_forecast_chance_in(forecast, 0.5, (ForecaseVec3){250, 0, 0}, 40, &number));
    CHECK(number > 0.5);
}

// The buffers are on the heap, where valgrind sees an overrun.
static void a_lob_arches_along_the_up_axis(const ForecaseForecast *forecast) {
    const ForecaseProjectile lob = {.speed = 600, .gravity = 800, .flags = FORECASE_HIGH_ARC};
    ForecaseShot *shot = malloc(sizeof *shot);
    ForecaseVec3 *path = malloc(3 * sizeof *path);
    ForecaseWhereabouts *place = malloc(sizeof *place);
    size_t count = 0;
    OK(forecase_forecast_shots(forecast, ORIGIN, &lob, shot, 1, path, 3, &count));
    CHECK(count == 1 && path[0].x == 0 && path[1].y > 100 && fabs(path[2].x - shot->target.x) < 1e-9);
    OK(forecase_forecast_shots(forecast, ORIGIN, &lob, shot, 1, NULL, 0, &count));
    INVALID(forecase_forecast_shots(forecast, ORIGIN, &lob, shot, 1, NULL, 3, &count), "`paths`");
    INVALID(forecase_forecast_shots(forecast, ORIGIN, &lob, shot, 1, path, 1, &count), "`points`");
    OK(forecase_forecast_whereabouts(forecast, 2.5, place, 1, &count));
    CHECK(count == 1 && fabs(place->position.x - 250) < 10);
    free(shot);
    free(path);
    free(place);
}

static void a_mask_is_checked_and_an_empty_one_leaves_nothing(void) {
    ForecaseTracker *tracker = NULL;
    OK(forecase_tracker_new(NULL, &tracker));
    for (int turn = 0; turn < 20; turn++) {
        const char *action = turn % 2 ? "rock" : "paper";
        ForecaseSighting sighting = {.time = turn, .player = 1, .flags = FORECASE_NO_POSITION, .action = action};
        OK(forecase_tracker_observe(tracker, &sighting, 1, NULL));
    }
    ForecaseGuess guess;
    size_t count = 0;
    const char *legal[] = {"rock", NULL, "\xff"};
    OK(forecase_tracker_actions_in_steps_among(tracker, 1, 1, legal, 1, &guess, 1, &count));
    CHECK(count == 1 && strcmp(guess.name, "rock") == 0 && guess.probability > 0.999);
    OK(forecase_tracker_actions_in_steps_among(tracker, 1, 1, NULL, 0, &guess, 1, &count));
    CHECK(count == 0);
    INVALID(forecase_tracker_next_actions_among(tracker, 1, NULL, 1, &guess, 1, &count), "`legal` is null");
    INVALID(forecase_tracker_next_actions_among(tracker, 1, legal, 2, &guess, 1, &count), "`legal` is null");
    INVALID(forecase_tracker_actions_among(tracker, 1, 1, legal + 2, 1, &guess, 1, &count), "`legal` is not UTF-8");
    INVALID(forecase_tracker_destination(tracker, 1, NULL), "`out`");
    CHECK(forecase_tracker_destination(tracker, 1, &(ForecaseDestination){0}) == FORECASE_STATUS_NO_FORECAST);
    forecase_tracker_free(tracker);
}

static void players_and_matches_end(const ForecaseTracker *tracker, ForecaseForecast *forecast) {
    ForecaseStatus (*const endings[])(ForecaseTracker *, uint64_t) = {forecase_tracker_leave, forecase_tracker_forget};
    for (size_t ending = 0; ending < 2; ending++) {
        ForecaseTracker *copy = NULL;
        OK(forecase_tracker_clone(tracker, &copy));
        OK(forecase_tracker_merge(copy, tracker));
        OK(forecase_tracker_forecast(copy, 1, forecast));
        OK(endings[ending](copy, 1));
        CHECK(forecase_tracker_forecast(copy, 1, forecast) == FORECASE_STATUS_NO_FORECAST);
        forecase_tracker_free(copy);
    }

    ForecaseBackground *background = NULL;
    ForecaseCounts counts;
    INVALID(forecase_background_start(tracker, SIZE_MAX, &background), "`queue`");
    OK(forecase_background_start(tracker, 0, &background));
    OK(forecase_background_forecast(background, 1, forecast));
    INVALID(forecase_background_observe(background, &(ForecaseSighting){.time = NAN}, 1), "`time`");
    OK(forecase_background_observe(background, &(ForecaseSighting){.time = 3, .player = 1}, 1));
    OK(forecase_background_end_match(background));
    OK(forecase_background_flush(background));
    CHECK(forecase_background_forecast(background, 1, forecast) == FORECASE_STATUS_NO_FORECAST);
    OK(forecase_background_counts(background, &counts));
    CHECK(counts.handed == 1 && counts.observed == 1);
    forecase_background_free(background);
}

int main(void) {
    ForecaseTracker *tracker = after_a_walk();
    ForecaseForecast *forecast = NULL;
    OK(forecase_forecast_new(&forecast));
    bad_settings_and_models_leave_a_null_handle(tracker);
    bad_sightings_change_nothing(tracker);
    bad_questions_are_told_from_missing_answers(tracker, forecast);
    a_lob_arches_along_the_up_axis(forecast);
    a_mask_is_checked_and_an_empty_one_leaves_nothing();
    players_and_matches_end(tracker, forecast);
    forecase_forecast_free(forecast);
    forecase_tracker_free(tracker);
    return EXIT_SUCCESS;
}
