// What the replay leaves out: the world, navmeshes, the rarer questions and settings, and habits.

#include <math.h>

#include "walk.h"

#define NO_SHOT(word, ...)                                                                                             \
    INVALID(forecase_forecast_intercept(forecast, ORIGIN, &(ForecaseProjectile){.speed = 900, __VA_ARGS__}, &shot),    \
            word)

static ForecaseForecast *forecast;

static ForecaseVec3 position_in(const ForecaseTracker *tracker, double seconds) {
    ForecaseVec3 position;
    OK(forecase_tracker_forecast(tracker, 1, forecast));
    OK(forecase_forecast_position_in(forecast, seconds, &position));
    return position;
}

static void a_velocity_gives_a_lead_from_the_first_sighting(void) {
    ForecaseTracker *tracker = NULL;
    ForecaseSighting sighting = {.player = 1, .velocity = {100, 0, 0}};
    OK(forecase_tracker_new(NULL, &tracker));
    INVALID(forecase_tracker_observe(tracker, &sighting, 1, NULL), "FORECASE_HAS_VELOCITY");
    sighting.flags = FORECASE_HAS_VELOCITY;
    OK(forecase_tracker_observe(tracker, &sighting, 1, NULL));
    CHECK(fabs(position_in(tracker, 0.25).x - 25) < 8);
    forecase_tracker_free(tracker);
}

static void forecasts_follow_the_origin_and_wrap_round(void) {
    const ForecaseVec3 offset = {0, 0, 1000};
    const ForecaseVec3 corner = {220, 0, 0};
    ForecaseTracker *tracker = after_a_walk();
    ForecaseBackground *background = NULL;
    OK(forecase_background_start(tracker, 0, &background));
    ForecaseVec3 before = position_in(tracker, 0.5);
    OK(forecase_tracker_shift_origin(tracker, offset));
    OK(forecase_tracker_set_wrap(tracker, ORIGIN, corner));
    ForecaseVec3 after = position_in(tracker, 0.5);
    CHECK(fabs(after.z - before.z - 1000) < 1e-6 && fabs(after.x - before.x + 220) < 1e-6);
    INVALID(forecase_tracker_set_wrap(tracker, ORIGIN, (ForecaseVec3){NAN, 0, 0}), "`high`");
    forecase_tracker_free(tracker);

    ForecaseVec3 posted;
    OK(forecase_background_shift_origin(background, (ForecaseVec3){NAN, 0, 0}));
    OK(forecase_background_shift_origin(background, offset));
    OK(forecase_background_set_wrap(background, ORIGIN, corner));
    INVALID(forecase_background_flush(background), "`offset`");
    OK(forecase_background_flush(background));
    OK(forecase_background_forecast(background, 1, forecast));
    OK(forecase_forecast_position_in(forecast, 0.5, &posted));
    CHECK(posted.x == after.x && posted.z == after.z);
    forecase_background_free(background);
}

// Two stretches of a corridor along x, which meet at x = 230, and a link from the second back to the first.
static ForecaseNavmesh *corridor(void) {
    const ForecaseVec3 vertices[] = {{-50, 0, -30}, {-50, 0, 30},  {230, 0, -30},
                                     {230, 0, 30},  {600, 0, -30}, {600, 0, 30}};
    const uint32_t indices[] = {0, 1, 3, 2, 2, 3, 5, 4};
    const uint32_t sizes[] = {4, 4};
    const ForecaseLink link = {{500, 0, 0}, {0, 0, 0}};
    ForecaseNavmeshData data = {vertices, 6, indices, 8, sizes, 2, &link, 1, NULL, 0, 0, 0};
    ForecaseNavmesh *navmesh = NULL;
    INVALID(forecase_navmesh_new(&data, &navmesh), "stands on edge");
    data.up = FORECASE_UP_Y;
    OK(forecase_navmesh_new(&data, &navmesh));
    return navmesh;
}

static void a_navmesh_answers_and_its_doors_close(ForecaseNavmesh *navmesh) {
    const ForecaseVec3 beyond = {300, 9, 0};
    ForecaseVec3 nearest;
    uint32_t polygons[4];
    int32_t is_clear = 0;
    size_t count = 0;
    OK(forecase_navmesh_polygon_count(navmesh, &count));
    OK(forecase_navmesh_polygon_at(navmesh, beyond, polygons));
    OK(forecase_navmesh_is_clear(navmesh, ORIGIN, beyond, &is_clear));
    CHECK(count == 2 && polygons[0] == 1 && is_clear);
    OK(forecase_navmesh_neighbours_of(navmesh, 1, polygons, 4, &count));
    CHECK(count == 2 && polygons[0] == 0 && polygons[1] == 0);

    OK(forecase_navmesh_set_closed(navmesh, 1, 1));
    OK(forecase_navmesh_is_clear(navmesh, ORIGIN, beyond, &is_clear));
    OK(forecase_navmesh_nearest_point(navmesh, beyond, &nearest));
    CHECK(!is_clear && fabs(nearest.x - 230) < 1 && fabs(nearest.y) < 1);
    OK(forecase_navmesh_set_closed(navmesh, 1, 0));

    ForecaseNavmesh *triangle = NULL;
    INVALID(forecase_navmesh_from_obj("v 0 0 0\nf 1 2 3", 0, &triangle), "line 2");
    OK(forecase_navmesh_from_obj("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3", 0, &triangle));
    OK(forecase_navmesh_set_closed(triangle, 0, 1));
    CHECK(forecase_navmesh_polygon_at(triangle, ORIGIN, polygons) == FORECASE_STATUS_BLOCKED);
    forecase_navmesh_free(triangle);
}

static void a_closed_door_shortens_the_forecast(const ForecaseNavmesh *navmesh) {
    double reached[2];
    for (int is_closed = 0; is_closed < 2; is_closed++) {
        ForecaseTracker *tracker = NULL;
        OK(forecase_tracker_new(&(ForecaseConfig){.up = FORECASE_UP_Y}, &tracker));
        INVALID(forecase_tracker_set_closed(tracker, 1, is_closed), "no navmesh");
        OK(forecase_tracker_set_navmesh(tracker, navmesh));
        OK(forecase_tracker_set_closed(tracker, 1, is_closed));
        for (int tick = 0; tick <= 40; tick++) {
            ForecaseSighting weaving = {
                .time = tick / 20.0, .player = 1, .position = {5.0 * tick, 0, 10 * sin(tick / 5.0)}};
            OK(forecase_tracker_observe(tracker, &weaving, 1, NULL));
        }
        reached[is_closed] = position_in(tracker, 1).x;
        OK(forecase_tracker_set_navmesh(tracker, NULL));
        INVALID(forecase_tracker_set_closed(tracker, 1, is_closed), "no navmesh");
        forecase_tracker_free(tracker);
    }
    CHECK(reached[1] < reached[0]);
}

static void the_distribution_can_be_drawn(void) {
    enum { PATHS = 16, POINTS = 2 };
    ForecaseTracker *tracker = after_a_walk();
    ForecaseVec3 ahead = position_in(tracker, 0.5);
    ForecaseVec3 steady;
    OK(forecase_forecast_steady_position(forecast, 2.25, 0.25, &steady));
    CHECK(fabs(steady.x - ahead.x) < 2);

    double near = 0;
    double far = 0;
    OK(forecase_forecast_log_density(forecast, 0.5, ahead, &near));
    OK(forecase_forecast_log_density(forecast, 0.5, ORIGIN, &far));
    CHECK(near > far);

    // On the heap, where valgrind sees an overrun.
    ForecaseVec3(*paths)[POINTS] = malloc(PATHS * sizeof *paths);
    OK(forecase_forecast_sample(forecast, 0.5, 7, PATHS, *paths, POINTS));
    double mean = 0;
    for (int path = 0; path < PATHS; path++) {
        mean += paths[path][1].x / PATHS;
    }
    CHECK(fabs(mean - ahead.x) < 15 && paths[0][1].x != paths[1][1].x && fabs(paths[PATHS - 1][0].x - 200) < 1);
    INVALID(forecase_forecast_sample(forecast, 0.5, 7, SIZE_MAX, NULL, 0), "`points`");

    ForecasePrecedent cases[PATHS];
    size_t count = 0;
    OK(forecase_forecast_cases(forecast, 0.5, cases, PATHS, *paths, POINTS, &count));
    CHECK(count > 0 && cases[0].player == 1 && cases[0].probability > 0 && cases[0].age < 3 && paths[0][1].x > 200);
    free(paths);
    forecase_tracker_free(tracker);
}

static void every_setting_reaches_the_shot(void) {
    ForecaseShot shot;
    NO_SHOT("`drag`", .drag = -1);
    NO_SHOT("`thrust`", .thrust = -1);
    NO_SHOT("`top_speed`", .top_speed = 1);
    NO_SHOT("`gravity_vector`", .gravity_vector = {NAN, 0, 0});
    NO_SHOT("`range`", .range = -1);
    NO_SHOT("`life`", .life = -1);
    NO_SHOT("`blast_radius`", .blast_radius = -1);
    NO_SHOT("`feet`", .feet = -1);

    const ForecaseProjectile rocket = {.thrust = 2000, .hit_radius = 2, .blast_radius = 120, .feet = 24};
    OK(forecase_forecast_intercept(forecast, (ForecaseVec3){0, 90, 300}, &rocket, &shot));
    CHECK(shot.is_at_floor == 1 && fabs(shot.target.y + 24) < 1 && shot.damage > 0.3 && shot.damage < shot.chance);
}

static void a_search_leaves_what_a_guard_sees(void) {
    ForecaseTracker *tracker = after_a_walk();
    ForecaseSearch *search = NULL;
    ForecaseWhereabouts first;
    ForecaseWhereabouts next;
    size_t count = 0;
    OK(forecase_search_new(&search));
    INVALID(forecase_tracker_start_search(tracker, search, 2), "`player`");
    OK(forecase_tracker_start_search(tracker, search, 1));
    OK(forecase_tracker_step_search(tracker, search, 4, NULL, 0));
    OK(forecase_search_places(search, 50, &first, 1, &count));
    CHECK(count == 1 && first.position.x > 200 && first.probability > 0);
    OK(forecase_tracker_step_search(tracker, search, 4, &(ForecaseSight){.position = first.position, .range = 100}, 1));
    OK(forecase_search_places(search, 50, &next, 1, &count));
    CHECK(hypot(next.position.x - first.position.x, next.position.z - first.position.z) > 50);
    INVALID(forecase_tracker_step_search(tracker, search, 4, &(ForecaseSight){.angle = 90}, 1), "`angle`");
    INVALID(forecase_search_mark_empty(search, SIZE_MAX), "`cell`");
    OK(forecase_search_cells(search, &next, 1, &count));
    CHECK(count == 1 && next.radius > 0);
    forecase_search_free(search);
    forecase_tracker_free(tracker);
}

static ForecaseHabits *after_some_dodges(uint64_t *player) {
    ForecaseHabits *habits = NULL;
    INVALID(forecase_habits_new(&(ForecaseHabitsConfig){.capacity = 1}, &habits), "`capacity`");
    OK(forecase_habits_new(NULL, &habits));
    OK(forecase_habits_player_named(habits, "Zoë", player));
    for (int round = 0; round < 10; round++) {
        OK(forecase_habits_observe(habits, *player, "attack(sweep)", "roll"));
        OK(forecase_habits_observe(habits, *player, "attack(slam)", "jump"));
    }
    return habits;
}

static void habits_are_learned_listed_and_saved(void) {
    uint64_t player = 0;
    ForecaseHabits *learned = after_some_dodges(&player);
    ForecaseHabits *habits = NULL;
    OK(forecase_habits_save(learned, "c-habits.model"));
    OK(forecase_habits_load("c-habits.model", &habits));
    INVALID(forecase_habits_observe(habits, player, "attack(sweep)", ""), "`action`");
    INVALID(forecase_habits_set_half_life(habits, 0), "`half_life`");

    ForecaseHabit found[4];
    ForecaseChoice guess;
    size_t listed = 0;
    size_t count = 0;
    OK(forecase_habits_list(habits, player, found, 4, &listed));
    CHECK(listed == 2 && strcmp(found[0].given, found[1].given) != 0);
    for (const ForecaseHabit *habit = found; habit < found + listed; habit++) {
        OK(forecase_habits_guesses(habits, player, habit->given, &guess, 1, &count));
        CHECK(count == 1 && guess.count == 10 && guess.total == 10 && guess.chance > 0.7);
        CHECK(strcmp(guess.action, habit->choice.action) == 0);
        CHECK(strcmp(habit->given, strcmp(guess.action, "roll") == 0 ? "attack(sweep)" : "attack(slam)") == 0);
    }

    uint64_t kept = 0;
    OK(forecase_habits_forget(habits, player));
    OK(forecase_habits_seed(habits, "attack(sweep)", "block", 3, 4));
    OK(forecase_habits_guesses(habits, player, "attack(sweep)", &guess, 1, &count));
    CHECK(count == 1 && strcmp(guess.action, "block") == 0 && guess.total == 0);
    INVALID(forecase_habits_merge(habits, habits), "`other`");
    OK(forecase_habits_merge(habits, learned));
    OK(forecase_habits_players(habits, &kept, 1, &count));
    CHECK(count == 1 && kept == player);
    forecase_habits_free(habits);
    forecase_habits_free(learned);
}

static void a_declared_behaviour_is_named_before_its_goal(void) {
    const char *play[] = {"range(far)", "range(far);running", "range(near);running", "range(close);shooting"};
    ForecaseTracker *tracker = NULL;
    ForecaseGuess guess;
    size_t count = 0;
    OK(forecase_tracker_new(NULL, &tracker));
    INVALID(forecase_tracker_declare(tracker, "charge", ""), "goal");
    OK(forecase_tracker_declare(tracker, "charge", "range(close);shooting"));
    for (int tick = 0; tick < 7; tick++) {
        ForecaseSighting sighting = {.time = tick / 4.0, .player = 1, .context = play[tick % 4]};
        OK(forecase_tracker_observe(tracker, &sighting, 1, NULL));
    }
    OK(forecase_tracker_declared_behaviours(tracker, 1, &guess, 1, &count));
    CHECK(count == 1 && strcmp(guess.name, "charge") == 0);
    forecase_tracker_free(tracker);
}

static void a_shadow_plays_what_it_watched(void) {
    ForecaseShadow *shadow = NULL;
    ForecaseControls controls;
    const ForecaseShadowConfig config = {.capacity = 512};
    OK(forecase_shadow_new(&config, &shadow));
    OK(forecase_shadow_watch(shadow, 1));
    CHECK(forecase_shadow_play(shadow, 2, &controls) == FORECASE_STATUS_NO_FORECAST);
    const ForecaseInput throttle = {"throttle", 0.5F};
    for (int frame = 0; frame < 300; frame++) {
        const ForecaseSighting player = {.time = frame / 20.0, .player = 1, .position.x = frame / 5.0, .action = "run"};
        OK(forecase_shadow_observe(shadow, &player, &throttle, 1));
    }
    const ForecaseSighting body = {.time = 15, .player = 2, .position.x = 100};
    OK(forecase_shadow_observe(shadow, &body, NULL, 0));
    OK(forecase_shadow_play(shadow, 2, &controls));
    float value = 0;
    OK(forecase_shadow_input(shadow, 2, "throttle", &value));
    CHECK(strcmp(controls.action, "run") == 0 && controls.velocity.x > 3.6 && value == throttle.value);
    const ForecaseOrder order = {.target = 1};
    INVALID(forecase_shadow_steer(shadow, 2, &order), "has_target");
    forecase_shadow_free(shadow);
}

int main(void) {
    OK(forecase_forecast_new(&forecast));
    ForecaseNavmesh *navmesh = corridor();
    a_velocity_gives_a_lead_from_the_first_sighting();
    forecasts_follow_the_origin_and_wrap_round();
    a_navmesh_answers_and_its_doors_close(navmesh);
    a_closed_door_shortens_the_forecast(navmesh);
    the_distribution_can_be_drawn();
    every_setting_reaches_the_shot();
    a_search_leaves_what_a_guard_sees();
    habits_are_learned_listed_and_saved();
    a_declared_behaviour_is_named_before_its_goal();
    a_shadow_plays_what_it_watched();
    forecase_navmesh_free(navmesh);
    forecase_forecast_free(forecast);
    return EXIT_SUCCESS;
}
