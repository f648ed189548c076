// Run in the folder that forecase-reference wrote: gives Rust's answers bit for bit.

#include <inttypes.h>

#include "rows.h"

enum { LINE = 1024 };
static const char *const LEGAL[] = {"west", "tiré"};

static void add_text(char *line, const char *text) {
    size_t length = strlen(line);
    snprintf(line + length, LINE - length, "%s ", text);
}

static void add_number(char *line, double number, bool is_known) {
    uint64_t bits = 0;
    char word[17];
    memcpy(&bits, &number, sizeof bits);
    snprintf(word, sizeof word, "%016" PRIx64, bits);
    add_text(line, is_known ? word : "-");
}

static void add_point(char *line, ForecaseVec3 point, bool is_known) {
    add_number(line, point.x, is_known);
    add_number(line, point.y, is_known);
    add_number(line, point.z, is_known);
}

static void add_guess(char *line, const ForecaseGuess *guess, size_t count) {
    add_text(line, count ? guess->name : "-");
    add_number(line, count ? guess->probability : 0, count);
}

static void answer(const ForecaseTracker *tracker, ForecaseForecast *forecast, const ForecaseSighting *row,
                   char *line) {
    ForecaseVec3 point;
    double number = 0;
    OK(forecase_tracker_forecast(tracker, row->player, forecast));
    OK(forecase_forecast_position_in(forecast, AHEAD, &point));
    add_point(line, point, true);
    OK(forecase_forecast_radius_in(forecast, AHEAD, 0.9, &number));
    add_number(line, number, true);
    OK(forecase_forecast_aim_in(forecast, AHEAD, HIT_RADIUS, &point));
    add_point(line, point, true);

    ForecaseVec3 muzzle = {row->position.x + 300, row->position.y + 200, row->position.z + 10};
    ForecaseProjectile projectile = {.speed = 900,
                                     .hit_radius = HIT_RADIUS,
                                     .gravity = 100,
                                     .wind_up = 0.125,
                                     .inherit = {10, 20, 0},
                                     .skill = 0.75,
                                     .seed = 3,
                                     .flags = FORECASE_HAS_SKILL};
    ForecaseShot shot = {0};
    bool has_shot = forecase_forecast_intercept(forecast, muzzle, &projectile, &shot) == FORECASE_STATUS_OK;
    add_point(line, shot.direction, has_shot);
    add_point(line, shot.target, has_shot);
    add_number(line, shot.flight_time, has_shot);
    add_number(line, shot.chance, has_shot);

    size_t count = 0;
    double probabilities[FORECASE_MAX_CANDIDATES];
    ForecaseVec3 paths[FORECASE_MAX_CANDIDATES * 3];
    OK(forecase_forecast_routes(forecast, AHEAD, probabilities, FORECASE_MAX_CANDIDATES, paths, 3, &count));
    add_number(line, probabilities[count - 1], true);
    add_point(line, paths[count * 3 - 1], true);

    ForecaseGuess guess;
    OK(forecase_tracker_behaviours(tracker, row->player, &guess, 1, &count));
    add_guess(line, &guess, count);
    OK(forecase_tracker_actions(tracker, row->player, AHEAD, &guess, 1, &count));
    add_guess(line, &guess, count);
    OK(forecase_tracker_next_actions(tracker, row->player, &guess, 1, &count));
    add_guess(line, &guess, count);
    OK(forecase_tracker_actions_among(tracker, row->player, AHEAD, LEGAL, 2, &guess, 1, &count));
    add_guess(line, &guess, count);
    OK(forecase_tracker_actions_in_steps_among(tracker, row->player, 2, LEGAL, 2, &guess, 1, &count));
    add_guess(line, &guess, count);
    OK(forecase_tracker_next_actions_among(tracker, row->player, LEGAL, 2, &guess, 1, &count));
    add_guess(line, &guess, count);

    ForecaseDestination destination = {0};
    bool has_destination = forecase_tracker_destination(tracker, row->player, &destination) == FORECASE_STATUS_OK;
    add_point(line, destination.position, has_destination);
    add_number(line, destination.probability, has_destination);
    line[strlen(line) - 1] = '\n';
}

static void check_is_rusts_model(ForecaseTracker *tracker) {
    ForecaseTracker *rusts = NULL;
    ForecaseBytes ours;
    ForecaseBytes theirs;
    OK(forecase_tracker_load("tracker.model", &rusts));
    OK(forecase_tracker_to_bytes(tracker, &ours));
    OK(forecase_tracker_to_bytes(rusts, &theirs));
    CHECK(ours.size == theirs.size && memcmp(ours.data, theirs.data, ours.size) == 0);
    forecase_bytes_free(ours);
    forecase_bytes_free(theirs);
    forecase_tracker_free(rusts);
    forecase_tracker_free(tracker);
}

static void answers_are_rusts_across_a_save_and_a_load(ForecaseForecast *forecast) {
    FILE *answers = fopen("answers.txt", "r");
    CHECK(answers != NULL);
    ForecaseTracker *tracker = NULL;
    OK(forecase_tracker_new(NULL, &tracker));
    for (size_t row = 0; row < row_count;) {
        size_t end = frame_end(row);
        if (row <= row_count / 2 && row_count / 2 < end) {
            OK(forecase_tracker_save(tracker, "c-mi-temps-é.model"));
            forecase_tracker_free(tracker);
            OK(forecase_tracker_load("c-mi-temps-é.model", &tracker));
        }
        OK((row % 3 ? forecase_tracker_observe : forecase_tracker_observe_parallel)(tracker, &rows[row], end - row,
                                                                                    NULL));
        for (; row < end; row++) {
            char expected[LINE];
            char line[LINE] = "";
            answer(tracker, forecast, &rows[row], line);
            CHECK(fgets(expected, LINE, answers) != NULL);
            if (strcmp(line, expected) != 0) {
                fprintf(stderr, "row %zu\n   C: %sRust: %s", row, line, expected);
                exit(EXIT_FAILURE);
            }
        }
    }
    fclose(answers);
    check_is_rusts_model(tracker);
}

static void the_background_tracker_learns_the_same(void) {
    ForecaseTracker *tracker = NULL;
    ForecaseBackground *background = NULL;
    OK(forecase_tracker_new(NULL, &tracker));
    OK(forecase_background_start(tracker, row_count, &background));
    forecase_tracker_free(tracker);
    for (size_t row = 0; row < row_count; row = frame_end(row)) {
        OK(forecase_background_observe(background, &rows[row], frame_end(row) - row));
    }
    OK(forecase_background_snapshot(background, &tracker));
    forecase_background_free(background);
    check_is_rusts_model(tracker);
}

int main(void) {
    ForecaseForecast *forecast = NULL;
    OK(forecase_forecast_new(&forecast));
    read_rows();
    answers_are_rusts_across_a_save_and_a_load(forecast);
    the_background_tracker_learns_the_same();
    printf("%zu rows agree with Rust\n", row_count);
    forecase_forecast_free(forecast);
    return EXIT_SUCCESS;
}
