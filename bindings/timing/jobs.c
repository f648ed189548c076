// Runs one job through C, in the way that tables.py describes.

#include "rows.h"

enum { QUESTIONS = 20000, FRAMES_QUEUED = 100, GUESSES = 12, SAMPLINGS = 1000, SEARCH_STEPS = 600 };

static ForecaseTracker *tracker;
static ForecaseForecast *forecast;
// Questions are about the last row's player, and fetch their forecast each time.
static const ForecaseSighting *last;

static void wait_for_tables(size_t count) {
    printf("%zu\n", count);
    fflush(stdout);
    getchar();
}

static void read_position(uint64_t player) {
    ForecaseVec3 point;
    OK(forecase_tracker_forecast(tracker, player, forecast));
    OK(forecase_forecast_position_in(forecast, AHEAD, &point));
}

static void track(void) {
    OK(forecase_tracker_new(NULL, &tracker));
    for (size_t row = 0; row < row_count;) {
        size_t end = frame_end(row);
        OK(forecase_tracker_observe(tracker, &rows[row], end - row, NULL));
        for (; row < end; row++) {
            read_position(rows[row].player);
        }
    }
}

static void background(void) {
    ForecaseBackground *thread = NULL;
    ForecaseCounts counts;
    OK(forecase_tracker_new(NULL, &tracker));
    OK(forecase_background_start(tracker, 0, &thread));
    forecase_tracker_free(tracker);
    for (size_t row = 0, frame = 0; row < row_count; row = frame_end(row), frame++) {
        OK(forecase_background_observe(thread, &rows[row], frame_end(row) - row));
        if (frame % FRAMES_QUEUED == 0) {
            OK(forecase_background_flush(thread));
        }
    }
    OK(forecase_background_flush(thread));
    OK(forecase_background_counts(thread, &counts));
    CHECK(counts.dropped == 0);
}

static void position(void) {
    read_position(last->player);
}

static void aim(void) {
    ForecaseVec3 point;
    OK(forecase_tracker_forecast(tracker, last->player, forecast));
    OK(forecase_forecast_aim_in(forecast, AHEAD, HIT_RADIUS, &point));
}

static ForecaseVec3 muzzle(void) {
    return (ForecaseVec3){last->position.x + 300, last->position.y + 200, last->position.z + 10};
}

static void intercept(void) {
    ForecaseProjectile rocket = {.speed = 900, .hit_radius = HIT_RADIUS};
    ForecaseShot shot;
    OK(forecase_tracker_forecast(tracker, last->player, forecast));
    CHECK(forecase_forecast_intercept(forecast, muzzle(), &rocket, &shot) >= FORECASE_STATUS_OK);
}

static void routes(void) {
    double probabilities[FORECASE_MAX_CANDIDATES];
    ForecaseVec3 paths[FORECASE_MAX_CANDIDATES * 2];
    size_t count = 0;
    OK(forecase_tracker_forecast(tracker, last->player, forecast));
    OK(forecase_forecast_routes(forecast, AHEAD, probabilities, FORECASE_MAX_CANDIDATES, paths, 2, &count));
}

static void goals(void) {
    ForecaseGuess guesses[GUESSES];
    size_t count = 0;
    OK(forecase_tracker_behaviours(tracker, last->player, guesses, GUESSES, &count));
}

static void actions(void) {
    ForecaseGuess guesses[GUESSES];
    size_t count = 0;
    OK(forecase_tracker_actions(tracker, last->player, AHEAD, guesses, GUESSES, &count));
}

static void sample(void) {
    ForecaseVec3 paths[20 * 12];
    OK(forecase_tracker_forecast(tracker, last->player, forecast));
    OK(forecase_forecast_sample(forecast, AHEAD, 0, 20, paths, 12));
}

static void search(void) {
    ForecaseSearch *hunt = NULL;
    ForecaseSight guard = {.position = muzzle(), .range = 200};
    ForecaseWhereabouts places[3];
    size_t count = 0;
    OK(forecase_search_new(&hunt));
    OK(forecase_tracker_start_search(tracker, hunt, last->player));
    for (int step = 0; step < SEARCH_STEPS; step++) {
        OK(forecase_tracker_step_search(tracker, hunt, last->time + step / 60.0, &guard, 1));
    }
    OK(forecase_search_places(hunt, 200, places, 3, &count));
    forecase_search_free(hunt);
}

static void habits(void) {
    const char *given[] = {"attack(sweep);range(close)", "attack(slam);range(close)", "attack(sweep);range(far)"};
    const char *answers[] = {"roll", "block"};
    ForecaseHabits *learner = NULL;
    ForecaseChoice guess;
    size_t count = 0;
    OK(forecase_habits_new(NULL, &learner));
    for (int event = 0; event < QUESTIONS; event++) {
        OK(forecase_habits_guesses(learner, 1, given[event % 3], &guess, 1, &count));
        OK(forecase_habits_observe(learner, 1, given[event % 3], answers[event % 2]));
    }
    forecase_habits_free(learner);
}

// Learns from the first row's player, and plays the second's body.
static void shadow(void) {
    ForecaseShadow *learner = NULL;
    ForecaseControls controls;
    OK(forecase_shadow_new(NULL, &learner));
    OK(forecase_shadow_watch(learner, rows[0].player));
    for (size_t row = 0; row < row_count; row++) {
        OK(forecase_shadow_observe(learner, &rows[row], NULL, 0));
        if (rows[row].player == rows[1].player) {
            CHECK(forecase_shadow_play(learner, rows[row].player, &controls) >= FORECASE_STATUS_OK);
        }
    }
    forecase_shadow_free(learner);
}

static void save(void) {
    OK(forecase_tracker_save(tracker, "saved.model"));
}

static void load(void) {
    OK(forecase_tracker_load("tracker.model", &tracker));
}

static void merge(void) {
    ForecaseTracker *other = NULL;
    load();
    OK(forecase_tracker_load("tracker.model", &other));
    OK(forecase_tracker_merge(tracker, other));
    forecase_tracker_free(other);
    save();
}

int main(int argc, char **argv) {
    read_rows();
    last = &rows[row_count - 1];
    OK(forecase_forecast_new(&forecast));
    const struct {
        const char *name;
        void (*run)(void);
        bool needs_model;
        size_t runs;
        size_t count;
    } jobs[] = {
        {"track", track, false, 1, row_count},
        {"background", background, false, 1, row_count},
        {"position", position, true, QUESTIONS, QUESTIONS},
        {"aim", aim, true, QUESTIONS, QUESTIONS},
        {"intercept", intercept, true, QUESTIONS, QUESTIONS},
        {"routes", routes, true, QUESTIONS, QUESTIONS},
        {"goals", goals, true, QUESTIONS, QUESTIONS},
        {"actions", actions, true, QUESTIONS, QUESTIONS},
        {"sample", sample, true, SAMPLINGS, SAMPLINGS},
        {"search", search, true, 1, SEARCH_STEPS},
        {"habits", habits, false, 1, QUESTIONS},
        {"shadow", shadow, false, 1, row_count},
        {"save", save, true, 1, 1},
        {"load", load, false, 1, 1},
        {"merge", merge, false, 1, 1},
    };
    for (size_t job = 0; argc == 2 && job < sizeof jobs / sizeof *jobs; job++) {
        if (strcmp(argv[1], jobs[job].name) == 0) {
            if (jobs[job].needs_model) {
                load();
            }
            wait_for_tables(0);
            for (size_t run = 0; run < jobs[job].runs; run++) {
                jobs[job].run();
            }
            wait_for_tables(jobs[job].count);
            return EXIT_SUCCESS;
        }
    }
    fputs("name a job\n", stderr);
    return EXIT_FAILURE;
}
