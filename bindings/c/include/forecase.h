// forecase: learns, during a match, what a player will do next.
//
// Generated from bindings/c/src. To renew it: UPDATE_HEADER=1 cargo test -p forecase-c --test header
//
// - A null pointer is refused unless the call allows it. Strings are UTF-8, and are not kept after the call.
// - Calls that take a handle as const may run at the same time. Any other call needs the handle to itself.
// - No call unwinds, or calls back into the game. Per-frame calls allocate only for a new player or label.

#ifndef FORECASE_H
#define FORECASE_H

#include <stddef.h>
#include <stdint.h>

// +x is up.
#define FORECASE_UP_X 1

// +y is up: Unity, Godot, and 2D games seen from the side.
#define FORECASE_UP_Y 2

// +z is up: Unreal, and 2D games seen from above.
#define FORECASE_UP_Z 3

// +y is down: 2D games seen from the side, in screen coordinates.
#define FORECASE_UP_NEGATIVE_Y 4

// The most shots, routes or whereabouts that one call gives.
#define FORECASE_MAX_CANDIDATES 4

// Room for the longest label and its zero.
#define FORECASE_NAME_SIZE 264

// The controls are what the player did at this place.
#define FORECASE_SOURCE_PLACE 0

// They are what the player did elsewhere, in a like situation.
#define FORECASE_SOURCE_SITUATION 1

// The body is pressed against something, and is finding a way off it.
#define FORECASE_SOURCE_UNSTUCK 2

// Under gravity, lob the shot rather than take the flatter, quicker arc.
#define FORECASE_HIGH_ARC (1 << 0)

// `skill` is given.
#define FORECASE_HAS_SKILL (1 << 1)

// The sighting has no position, as in turn-based play.
#define FORECASE_NO_POSITION (1 << 0)

// `facing` is given.
#define FORECASE_HAS_FACING (1 << 1)

// `rival` is given.
#define FORECASE_HAS_RIVAL (1 << 2)

// `team` is given.
#define FORECASE_HAS_TEAM (1 << 3)

// `health` is given.
#define FORECASE_HAS_HEALTH (1 << 4)

// `armor` is given.
#define FORECASE_HAS_ARMOR (1 << 5)

// A shot left since the last sighting.
#define FORECASE_FIRING (1 << 6)

// No shot left since the last sighting. With neither flag, it is unknown.
#define FORECASE_NOT_FIRING (1 << 7)

// `platform` is given.
#define FORECASE_HAS_PLATFORM (1 << 8)

// `velocity` is given.
#define FORECASE_HAS_VELOCITY (1 << 9)

// How a call went. Above zero there is no answer, which is ordinary. Below zero it failed, and
// `forecase_last_error` says why.
typedef enum ForecaseStatus {
    // The call did its work.
    FORECASE_STATUS_OK = 0,
    // The player has not been seen with a position, has no destination, or the forecast has not been filled.
    FORECASE_STATUS_NO_FORECAST = 1,
    // The shot is too slow, falls too soon, or runs out of range or life before it meets the player.
    FORECASE_STATUS_OUT_OF_REACH = 2,
    // Every route was vetoed, or every polygon is closed.
    FORECASE_STATUS_BLOCKED = 3,
    // An argument cannot be used. Nothing has changed.
    FORECASE_STATUS_INVALID_ARGUMENT = -1,
    // The system refused: a file cannot be read or written, or a thread cannot start.
    FORECASE_STATUS_SYSTEM_ERROR = -2,
    // The bytes are not a whole model of the right kind, in a version that this library reads.
    FORECASE_STATUS_BAD_MODEL = -3,
    // A bug in this library. Free the handles that the call was given.
    FORECASE_STATUS_INTERNAL_ERROR = -4,
    // The system has no memory for so many players, or for the model. Nothing has changed.
    FORECASE_STATUS_OUT_OF_MEMORY = -5,
    // The model is sound, but would reserve more memory than the limit. The `_within` calls raise it.
    FORECASE_STATUS_TOO_LARGE = -6,
} ForecaseStatus;

// A tracker that learns on its own thread. Any thread may use it, and readers never hold up the writer.
typedef struct ForecaseBackground ForecaseBackground;

// A copy of one player's forecast. Make it once and refill it on each frame; an NPC that loses sight of the player
// keeps the last. Times are seconds after its sighting. Any number of threads may read it.
typedef struct ForecaseForecast ForecaseForecast;

// Learns what each player does, given the literals that hold when they choose. `given` is always up to 16 literals
// joined by `;`, each written `name(value)`, `name = value` or `name`.
typedef struct ForecaseHabits ForecaseHabits;

// Convex polygons that join where their edges touch, and one-way links between them. Polygons count from 0.
typedef struct ForecaseNavmesh ForecaseNavmesh;

// Where a player who has left sight may be. Keep one for each hunt, and start it again for the next.
typedef struct ForecaseSearch ForecaseSearch;

// Learns to play like the people whom it watches, and plays bodies of its own.
typedef struct ForecaseShadow ForecaseShadow;

// Watches any number of players, and learns during the match where each will go.
typedef struct ForecaseTracker ForecaseTracker;

// A position, direction or velocity in the game's own axes and unit. A 2D game leaves `z` at zero.
typedef struct ForecaseVec3 {
    double x;
    double y;
    double z;
} ForecaseVec3;

// One player at one instant. Start from all zeros. A field that has a flag is refused if it is set without it.
typedef struct ForecaseSighting {
    // Game time in seconds: it stops in a pause.
    double time;
    // Any number that stays with this player.
    uint64_t player;
    // Which fields are given: `FORECASE_HAS_FACING` and the like, joined by `|`.
    uint32_t flags;
    // Players of one team are not rivals.
    uint32_t team;
    // Where they are.
    struct ForecaseVec3 position;
    // The direction in which they look, of any length.
    struct ForecaseVec3 facing;
    // Where their opponent is. Left out, it is the nearest observed player of another team.
    struct ForecaseVec3 rival;
    // The velocity of the lift or vehicle that carries them, which is not learned as their own.
    struct ForecaseVec3 platform;
    // Health, on any scale.
    double health;
    // Armor, on any scale.
    double armor;
    // The weapon in hand, or null.
    const char *weapon;
    // What they are doing, or null.
    const char *action;
    // Anything else that bears on their next action, such as a stance or the phase of a round; or null.
    const char *context;
    // Tags joined by `;`, or null. `spawn`, `teleport` and `death` break the path; any other is a goal just reached.
    const char *events;
    // Their velocity in the world, in units per second. Left out, it is measured from their positions.
    struct ForecaseVec3 velocity;
} ForecaseSighting;

// What became of the sightings handed over. Any that are not counted otherwise are still waiting.
typedef struct ForecaseCounts {
    // All that were handed over.
    uint64_t handed;
    // Learned from, and answered.
    uint64_t observed;
    // Left out as late or repeated.
    uint64_t skipped;
    // Refused by the tracker. `forecase_background_flush` gives the reason.
    uint64_t refused;
    // Pushed out of a full queue.
    uint64_t dropped;
} ForecaseCounts;

// A behaviour or an action, and its chance.
typedef struct ForecaseGuess {
    // From 0 to 1.
    double probability;
    // For a next action, the seconds until it starts; otherwise zero.
    double starts_in;
    // The event tag or the action, as the game named it.
    char name[FORECASE_NAME_SIZE];
} ForecaseGuess;

// A past case that a forecast rests on.
typedef struct ForecasePrecedent {
    // The case's share of the weight.
    double probability;
    // Seconds of play since it was learned.
    double age;
    // Whose case it is.
    uint64_t player;
    // 1 if it was recalled for its place on the level, and 0 if for its way of moving.
    int32_t is_place;
    // 1 if it is a path played backwards, which counts for less.
    int32_t is_reversed;
} ForecasePrecedent;

// A place that a player who is out of sight has probably reached.
typedef struct ForecaseWhereabouts {
    // The middle of the place.
    struct ForecaseVec3 position;
    // The chance of this place. From a forecast, it is among those given with it.
    double probability;
    // How far round it to look.
    double radius;
} ForecaseWhereabouts;

// Where a player's likeliest next goal has been reached before.
typedef struct ForecaseDestination {
    // The place.
    struct ForecaseVec3 position;
    // The chance that the player is heading there, from 0 to 1.
    double probability;
} ForecaseDestination;

// How much a learner of habits remembers, and how fast it forgets. A field left at zero takes its default.
typedef struct ForecaseHabitsConfig {
    // The occasions after which a habit is as likely to have changed as not. By default 50.
    double half_life;
    // Latest events kept for each player. By default 1,024.
    uint32_t capacity;
    // Players kept. By default 256.
    uint32_t players;
} ForecaseHabitsConfig;

// An action that a player may take, and the evidence for it.
typedef struct ForecaseChoice {
    // The chance that they do it on the next occasion.
    double chance;
    // How many of `total` had this action.
    uint32_t count;
    // The occasions that agree in the literals that matter, since the player last changed.
    uint32_t total;
    // The action, as the game named it.
    char action[FORECASE_NAME_SIZE];
} ForecaseChoice;

// Something that a player does more often than not, too often for luck.
typedef struct ForecaseHabit {
    // What they do.
    struct ForecaseChoice choice;
    // Up to three literals, joined by `;`; empty if they do it whatever holds. It lasts until the learner is next
    // listed, or is freed.
    const char *given;
} ForecaseHabit;

// The bytes of a model file, for a game that has its own saves.
typedef struct ForecaseBytes {
    // The bytes, which this library owns.
    uint8_t *data;
    // How many there are.
    size_t size;
} ForecaseBytes;

// A one-way link, such as a jump or a drop.
typedef struct ForecaseLink {
    // Where it is entered.
    struct ForecaseVec3 start;
    // Where it leads.
    struct ForecaseVec3 end;
} ForecaseLink;

// A navmesh in the game's own axes and unit. Start from all zeros: only the vertices and indices are required.
typedef struct ForecaseNavmeshData {
    // The polygons' corners, which they need not share.
    const struct ForecaseVec3 *vertices;
    size_t vertex_count;
    // The vertices of each convex polygon in turn, in order round it either way.
    const uint32_t *indices;
    size_t index_count;
    // How many indices each polygon has. With none, all are triangles.
    const uint32_t *sizes;
    size_t size_count;
    // Give a two-way link twice.
    const struct ForecaseLink *links;
    size_t link_count;
    // The polygons that start closed.
    const uint32_t *closed;
    size_t closed_count;
    // The highest step between polygons that join. At zero, it is a third of the median edge's length.
    double step;
    // One of `FORECASE_UP_*`. By default z.
    uint32_t up;
} ForecaseNavmeshData;

// What a guard sees to be empty. With a navmesh, it holds only the ground that they could walk straight to.
typedef struct ForecaseSight {
    // Where the guard is.
    struct ForecaseVec3 position;
    // How far they see.
    double range;
    // The way that they look, of any length. At zero, they see all round.
    struct ForecaseVec3 facing;
    // The cone's whole angle, in radians. At zero, they see all round.
    double angle;
} ForecaseSight;

// A shadow's settings. A field left at zero takes its default.
typedef struct ForecaseShadowConfig {
    // The least seconds between the frames that it keeps. By default 0.05.
    double interval;
    // The seconds of the latest play whose proportions it keeps to. By default 300.
    double memory;
    // The same seed and sightings give the same controls.
    uint64_t seed;
    // One of `FORECASE_UP_*`. By default z.
    uint32_t up;
    // Frames kept. By default 16,384.
    uint32_t capacity;
    // Everyone who may be in sight at once. By default 64.
    uint32_t players;
    // Bodies that it may play at once. By default 4.
    uint32_t bodies;
} ForecaseShadowConfig;

// A button or an axis of the game's own.
typedef struct ForecaseInput {
    const char *name;
    // For a button, 1 while it is held.
    float value;
} ForecaseInput;

// What one body should do until the next frame.
typedef struct ForecaseControls {
    // Units a second. A game with its own gravity takes the level part, and `jump`.
    struct ForecaseVec3 velocity;
    // The unit direction to face.
    struct ForecaseVec3 facing;
    // Not zero to leave the ground.
    int32_t jump;
    // Not zero to pull the trigger.
    int32_t fire;
    // One of `FORECASE_SOURCE_*`.
    uint32_t source;
    // The weapon to hold, or empty.
    char weapon[FORECASE_NAME_SIZE];
    // The move to be in, or empty.
    char action[FORECASE_NAME_SIZE];
} ForecaseControls;

// What a designer wants of one body. All zeros leaves it free.
typedef struct ForecaseOrder {
    // It goes here, and stays near.
    struct ForecaseVec3 place;
    // It plays against this observed player, in place of the ball or the nearest rival.
    uint64_t target;
    // Not zero if `place` is given.
    int32_t has_place;
    // Not zero if `target` is given.
    int32_t has_target;
} ForecaseOrder;

// A weapon's shot. Start from all zeros: only `speed` is required.
typedef struct ForecaseProjectile {
    // Units per second; `INFINITY` for hitscan. It may be zero with `thrust`.
    double speed;
    // How near the player's position counts as a hit. At zero, it is a tenth of a second's usual travel.
    double hit_radius;
    // The shot's fall against the up axis, in units per second squared, without a sign.
    double gravity;
    // Seconds from the forecast's time until the shot leaves.
    double wind_up;
    // The velocity that the shot takes from the shooter.
    struct ForecaseVec3 inherit;
    // How well it is aimed, from 0, which is hopeless, to 1. Without `FORECASE_HAS_SKILL` it is aimed perfectly.
    double skill;
    // Seeds the aim's wavering. Give each NPC its own.
    uint64_t seed;
    // `FORECASE_HIGH_ARC` and `FORECASE_HAS_SKILL`, joined by `|`.
    uint32_t flags;
    // The shot slows by this many times its velocity each second.
    double drag;
    // It gains this many units per second squared along its launch direction.
    double thrust;
    // The speed at which thrust ends. At zero, there is none.
    double top_speed;
    // A pull in any direction, in units per second squared. It adds to `gravity`.
    struct ForecaseVec3 gravity_vector;
    // The farthest from the muzzle that it can hit. At zero, there is no limit.
    double range;
    // The longest that it flies, in seconds. At zero, it is an hour.
    double life;
    // It bursts, with damage that falls linearly to nothing at this distance, and is aimed to do the most damage.
    double blast_radius;
    // How far the player's feet are below the position that the tracker is given.
    double feet;
} ForecaseProjectile;

// How to fire.
typedef struct ForecaseShot {
    // The unit direction in which to launch.
    struct ForecaseVec3 direction;
    // Where the shot will be after its flight time.
    struct ForecaseVec3 target;
    // Seconds from launch to the target; 0 for hitscan.
    double flight_time;
    // The chance of a hit, from 0 to 1. For a shot at the floor, any damage from the blast is a hit.
    double chance;
    // The expected damage, from 0 to 1, where a direct hit does 1.
    double damage;
    // 1 if the shot is aimed to burst on the floor at `target`, and 0 if to strike the player.
    int32_t is_at_floor;
} ForecaseShot;

// A tracker's settings. A field left at zero takes its default.
typedef struct ForecaseConfig {
    // How far ahead forecasts are learned in full, in seconds: your longest usual flight time. By default 1.
    double horizon;
    // One of `FORECASE_UP_*`. By default z.
    uint32_t up;
    // Cases kept for each level. More recall rarer routes, and take more memory.
    uint32_t capacity;
    // Cases of place retrieved for a forecast. Fewer are faster and less accurate.
    uint32_t neighbours;
    // Levels whose places are remembered.
    uint32_t levels;
    // Actions are forecast at least this many frames or turns ahead, even past the horizon.
    uint32_t action_steps;
} ForecaseConfig;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Starts a thread with a copy of `tracker`. Up to `queue` sightings may wait for it; zero is the default, 4,096.
enum ForecaseStatus forecase_background_start(const struct ForecaseTracker *tracker,
                                              size_t queue,
                                              struct ForecaseBackground **out);

// Stops the thread, abandoning what is queued, and frees its tracker. Null is ignored.
void forecase_background_free(struct ForecaseBackground *background);

// Hands over a frame's sightings without waiting. A full queue drops its oldest, and counts them.
enum ForecaseStatus forecase_background_observe(const struct ForecaseBackground *background,
                                                const struct ForecaseSighting *sightings,
                                                size_t count);

// Copies the player's newest forecast into `forecast`. With `FORECASE_STATUS_NO_FORECAST`, that is left as it was.
enum ForecaseStatus forecase_background_forecast(const struct ForecaseBackground *background,
                                                 uint64_t player,
                                                 struct ForecaseForecast *forecast);

// Queues `forecase_tracker_leave`. It is never dropped.
enum ForecaseStatus forecase_background_leave(const struct ForecaseBackground *background, uint64_t player);

// Queues `forecase_tracker_end_match`. It is never dropped.
enum ForecaseStatus forecase_background_end_match(const struct ForecaseBackground *background);

// Queues `forecase_tracker_change_level`. It is never dropped.
enum ForecaseStatus forecase_background_change_level(const struct ForecaseBackground *background, const char *name);

// Waits until everything handed over has been answered. Reports the first sighting that was refused since the last
// flush, or else the first queued change.
enum ForecaseStatus forecase_background_flush(const struct ForecaseBackground *background);

// Waits for everything handed over, and makes a copy of the tracker, to save or to carry on with.
enum ForecaseStatus forecase_background_snapshot(const struct ForecaseBackground *background,
                                                 struct ForecaseTracker **out);

// Reads the counts.
enum ForecaseStatus forecase_background_counts(const struct ForecaseBackground *background, struct ForecaseCounts *out);

// Adds a behaviour, which is complete when all of `goal` holds: 1 to 16 literals or event tags, joined by `;`.
// From then on, a sighting's `context` is read as the literals that hold. Declaring one again is harmless.
enum ForecaseStatus forecase_tracker_declare(struct ForecaseTracker *tracker, const char *name, const char *goal);

// Writes up to `capacity` declared behaviours that the player may complete next, the likeliest first.
enum ForecaseStatus forecase_tracker_declared_behaviours(const struct ForecaseTracker *tracker,
                                                         uint64_t player,
                                                         struct ForecaseGuess *guesses,
                                                         size_t capacity,
                                                         size_t *count);

// The newest answer of `forecase_tracker_declared_behaviours`.
enum ForecaseStatus forecase_background_declared_behaviours(const struct ForecaseBackground *background,
                                                            uint64_t player,
                                                            struct ForecaseGuess *guesses,
                                                            size_t capacity,
                                                            size_t *count);

// Makes an empty forecast, for `forecase_tracker_forecast` to fill.
enum ForecaseStatus forecase_forecast_new(struct ForecaseForecast **out);

// Frees a forecast. Null is ignored.
void forecase_forecast_free(struct ForecaseForecast *forecast);

// The game time of the sighting that the forecast starts from.
enum ForecaseStatus forecase_forecast_time(const struct ForecaseForecast *forecast, double *out);

// The position with the least expected miss, `seconds` ahead.
enum ForecaseStatus forecase_forecast_position_in(const struct ForecaseForecast *forecast,
                                                  double seconds,
                                                  struct ForecaseVec3 *out);

// A position to draw at the game time `now`, for `ahead` seconds after it. It follows
// `forecase_forecast_position_in`, but takes about a tenth of a second over each change of mind.
enum ForecaseStatus forecase_forecast_steady_position(const struct ForecaseForecast *forecast,
                                                      double now,
                                                      double ahead,
                                                      struct ForecaseVec3 *out);

// The radius round `forecase_forecast_position_in` that holds `share` of outcomes, from 0 to 1.
enum ForecaseStatus forecase_forecast_radius_in(const struct ForecaseForecast *forecast,
                                                double seconds,
                                                double share,
                                                double *out);

// The point likeliest to be within `hit_radius` of the player, `seconds` ahead.
enum ForecaseStatus forecase_forecast_aim_in(const struct ForecaseForecast *forecast,
                                             double seconds,
                                             double hit_radius,
                                             struct ForecaseVec3 *out);

// The chance that the player will be within `radius` of `point`, `seconds` ahead.
enum ForecaseStatus forecase_forecast_chance_in(const struct ForecaseForecast *forecast,
                                                double seconds,
                                                struct ForecaseVec3 point,
                                                double radius,
                                                double *out);

// The natural logarithm of the probability density at `point`, `seconds` ahead: per unit of area for a player who has
// only moved in a plane, and otherwise of volume.
enum ForecaseStatus forecase_forecast_log_density(const struct ForecaseForecast *forecast,
                                                  double seconds,
                                                  struct ForecaseVec3 point,
                                                  double *out);

// Draws `count` paths that together cover the distribution; the same `seed` gives the same paths. For each, it writes
// `points` points to `paths`, evenly spaced from now to `seconds` ahead.
enum ForecaseStatus forecase_forecast_sample(const struct ForecaseForecast *forecast,
                                             double seconds,
                                             uint64_t seed,
                                             size_t count,
                                             struct ForecaseVec3 *paths,
                                             size_t points);

// Writes up to `capacity` of the cases behind the forecast: those of place, then those of motion, each nearest first.
// There are at most one and a half times `neighbours`. What followed each, adapted to now, goes to `paths`, as in
// `forecase_forecast_routes`.
enum ForecaseStatus forecase_forecast_cases(const struct ForecaseForecast *forecast,
                                            double seconds,
                                            struct ForecasePrecedent *cases,
                                            size_t capacity,
                                            struct ForecaseVec3 *paths,
                                            size_t points,
                                            size_t *count);

// The distinct ways that the player may go, the likeliest first. Writes up to `capacity` probabilities, and for each
// of them `points` points to `paths`, evenly spaced from now to `seconds` ahead.
enum ForecaseStatus forecase_forecast_routes(const struct ForecaseForecast *forecast,
                                             double seconds,
                                             double *probabilities,
                                             size_t capacity,
                                             struct ForecaseVec3 *paths,
                                             size_t points,
                                             size_t *count);

// Removes the routes that the game found blocked: bit `n` of `blocked` stands for route `n`. If that is all of them,
// the forecast is left as it was, with `FORECASE_STATUS_BLOCKED`.
enum ForecaseStatus forecase_forecast_veto(struct ForecaseForecast *forecast, uint32_t blocked);

// Writes up to `capacity` places that the player has probably reached by the game time `now`, the likeliest first.
enum ForecaseStatus forecase_forecast_whereabouts(const struct ForecaseForecast *forecast,
                                                  double now,
                                                  struct ForecaseWhereabouts *places,
                                                  size_t capacity,
                                                  size_t *count);

// Writes up to `capacity` event tags that may be the player's next goal, the likeliest first. There are none while
// their play is like nothing that has led to a goal.
enum ForecaseStatus forecase_tracker_behaviours(const struct ForecaseTracker *tracker,
                                                uint64_t player,
                                                struct ForecaseGuess *guesses,
                                                size_t capacity,
                                                size_t *count);

// Where the player is likeliest to be heading. With `FORECASE_STATUS_NO_FORECAST`, `out` is left as it was.
enum ForecaseStatus forecase_tracker_destination(const struct ForecaseTracker *tracker,
                                                 uint64_t player,
                                                 struct ForecaseDestination *out);

// Writes up to `capacity` actions that the player may be doing `seconds` ahead, the likeliest first.
enum ForecaseStatus forecase_tracker_actions(const struct ForecaseTracker *tracker,
                                             uint64_t player,
                                             double seconds,
                                             struct ForecaseGuess *guesses,
                                             size_t capacity,
                                             size_t *count);

// The same, `steps` frames or turns ahead.
enum ForecaseStatus forecase_tracker_actions_in_steps(const struct ForecaseTracker *tracker,
                                                      uint64_t player,
                                                      uint32_t steps,
                                                      struct ForecaseGuess *guesses,
                                                      size_t capacity,
                                                      size_t *count);

// Writes up to `capacity` actions that the player may change to next, the likeliest first, and when each would start.
enum ForecaseStatus forecase_tracker_next_actions(const struct ForecaseTracker *tracker,
                                                  uint64_t player,
                                                  struct ForecaseGuess *guesses,
                                                  size_t capacity,
                                                  size_t *count);

// `forecase_tracker_actions`, with the chances given that only the `legal_count` actions in `legal` can happen.
enum ForecaseStatus forecase_tracker_actions_among(const struct ForecaseTracker *tracker,
                                                   uint64_t player,
                                                   double seconds,
                                                   const char *const *legal,
                                                   size_t legal_count,
                                                   struct ForecaseGuess *guesses,
                                                   size_t capacity,
                                                   size_t *count);

// `forecase_tracker_actions_in_steps`, among the legal actions.
enum ForecaseStatus forecase_tracker_actions_in_steps_among(const struct ForecaseTracker *tracker,
                                                            uint64_t player,
                                                            uint32_t steps,
                                                            const char *const *legal,
                                                            size_t legal_count,
                                                            struct ForecaseGuess *guesses,
                                                            size_t capacity,
                                                            size_t *count);

// `forecase_tracker_next_actions`, among the legal actions.
enum ForecaseStatus forecase_tracker_next_actions_among(const struct ForecaseTracker *tracker,
                                                        uint64_t player,
                                                        const char *const *legal,
                                                        size_t legal_count,
                                                        struct ForecaseGuess *guesses,
                                                        size_t capacity,
                                                        size_t *count);

// The newest answer of `forecase_tracker_behaviours`.
enum ForecaseStatus forecase_background_behaviours(const struct ForecaseBackground *background,
                                                   uint64_t player,
                                                   struct ForecaseGuess *guesses,
                                                   size_t capacity,
                                                   size_t *count);

// The newest answer of `forecase_tracker_actions`, a quarter of a second ahead.
enum ForecaseStatus forecase_background_actions(const struct ForecaseBackground *background,
                                                uint64_t player,
                                                struct ForecaseGuess *guesses,
                                                size_t capacity,
                                                size_t *count);

// The newest answer of `forecase_tracker_next_actions`.
enum ForecaseStatus forecase_background_next_actions(const struct ForecaseBackground *background,
                                                     uint64_t player,
                                                     struct ForecaseGuess *guesses,
                                                     size_t capacity,
                                                     size_t *count);

// Makes a learner of habits. `config` may be null, for the defaults.
enum ForecaseStatus forecase_habits_new(const struct ForecaseHabitsConfig *config, struct ForecaseHabits **out);

// Makes a copy.
enum ForecaseStatus forecase_habits_clone(const struct ForecaseHabits *habits, struct ForecaseHabits **out);

// Frees a learner of habits. Null is ignored.
void forecase_habits_free(struct ForecaseHabits *habits);

// Records that `player` chose `action` while `given` held. Call it once for each choice, and not on every frame.
enum ForecaseStatus forecase_habits_observe(struct ForecaseHabits *habits,
                                            uint64_t player,
                                            const char *given,
                                            const char *action);

// Writes up to `capacity` actions that `player` may take when `given` holds, the likeliest first. `given` may leave
// out whatever is not yet known.
enum ForecaseStatus forecase_habits_guesses(struct ForecaseHabits *habits,
                                            uint64_t player,
                                            const char *given,
                                            struct ForecaseChoice *guesses,
                                            size_t capacity,
                                            size_t *count);

// Writes up to `capacity` of the real habits of `player`, the strongest first.
enum ForecaseStatus forecase_habits_list(struct ForecaseHabits *habits,
                                         uint64_t player,
                                         struct ForecaseHabit *found,
                                         size_t capacity,
                                         size_t *count);

// Expects `action` of every player when `given` holds, as if each had done it `count` times in `total`.
enum ForecaseStatus forecase_habits_seed(struct ForecaseHabits *habits,
                                         const char *given,
                                         const char *action,
                                         uint32_t count,
                                         uint32_t total);

// Changes `half_life`, for the events that are kept as well as for new ones.
enum ForecaseStatus forecase_habits_set_half_life(struct ForecaseHabits *habits, double occasions);

// The number that `forecase_tracker_player_named` gives. The name is kept for as long as the player is.
enum ForecaseStatus forecase_habits_player_named(struct ForecaseHabits *habits, const char *name, uint64_t *out);

// Writes the numbers of up to `capacity` players who are kept, the longest unseen first.
enum ForecaseStatus forecase_habits_players(const struct ForecaseHabits *habits,
                                            uint64_t *players,
                                            size_t capacity,
                                            size_t *count);

// Removes a player, their name and their events.
enum ForecaseStatus forecase_habits_forget(struct ForecaseHabits *habits, uint64_t player);

// Adds the players and seeds of another learner. A shared player's events are interleaved, so merge each only once.
enum ForecaseStatus forecase_habits_merge(struct ForecaseHabits *habits, const struct ForecaseHabits *other);

// The number for a player known by name. It is the same in every model, so their habits follow them.
enum ForecaseStatus forecase_tracker_player_named(struct ForecaseTracker *tracker, const char *name, uint64_t *out);

// Stops tracking a player, and keeps what they taught.
enum ForecaseStatus forecase_tracker_leave(struct ForecaseTracker *tracker, uint64_t player);

// Stops tracking a player, and removes their name and every case of theirs.
enum ForecaseStatus forecase_tracker_forget(struct ForecaseTracker *tracker, uint64_t player);

// Ends every track, and keeps what was learned. The clock may then restart, so call it after loading, too.
enum ForecaseStatus forecase_tracker_end_match(struct ForecaseTracker *tracker);

// Swaps in the memory of places for the level called `name`, and keeps habits.
enum ForecaseStatus forecase_tracker_change_level(struct ForecaseTracker *tracker, const char *name);

// Stops learning if `is_frozen` is not zero, and otherwise resumes it. A frozen tracker still forecasts.
enum ForecaseStatus forecase_tracker_set_frozen(struct ForecaseTracker *tracker, int32_t is_frozen);

// Adds the cases of `other`, which must be another tracker with the same up axis.
enum ForecaseStatus forecase_tracker_merge(struct ForecaseTracker *tracker, const struct ForecaseTracker *other);

// Frees what any function whose name ends in `to_bytes` gave.
void forecase_bytes_free(struct ForecaseBytes bytes);

// Writes the model to a file. If that fails, a file already there is left whole.
enum ForecaseStatus forecase_tracker_save(const struct ForecaseTracker *tracker, const char *path);

// Saves the model to memory. Free the result with `forecase_bytes_free`.
enum ForecaseStatus forecase_tracker_to_bytes(const struct ForecaseTracker *tracker, struct ForecaseBytes *out);

// Makes a tracker from a model file, unless it would reserve more than 1 GiB.
enum ForecaseStatus forecase_tracker_load(const char *path, struct ForecaseTracker **out);

// The same with another limit, in bytes. Zero is the default.
enum ForecaseStatus forecase_tracker_load_within(const char *path, size_t memory_limit, struct ForecaseTracker **out);

// Makes a tracker from the bytes of a model file, unless it would reserve more than 1 GiB.
enum ForecaseStatus forecase_tracker_from_bytes(const uint8_t *data, size_t size, struct ForecaseTracker **out);

// The same with another limit, in bytes. Zero is the default.
enum ForecaseStatus forecase_tracker_from_bytes_within(const uint8_t *data,
                                                       size_t size,
                                                       size_t memory_limit,
                                                       struct ForecaseTracker **out);

// Writes the habits to a file. If that fails, a file already there is left whole.
enum ForecaseStatus forecase_habits_save(const struct ForecaseHabits *habits, const char *path);

// Saves the habits to memory. Free the result with `forecase_bytes_free`.
enum ForecaseStatus forecase_habits_to_bytes(const struct ForecaseHabits *habits, struct ForecaseBytes *out);

// Makes a learner of habits from a model file.
enum ForecaseStatus forecase_habits_load(const char *path, struct ForecaseHabits **out);

// Makes a learner of habits from the bytes of a model file.
enum ForecaseStatus forecase_habits_from_bytes(const uint8_t *data, size_t size, struct ForecaseHabits **out);

// Checks and joins the polygons. Call it while the level loads. The arrays are copied.
enum ForecaseStatus forecase_navmesh_new(const struct ForecaseNavmeshData *data, struct ForecaseNavmesh **out);

// Reads the text of a Wavefront OBJ file: each `f` is a polygon, and each `l` a link. `up` is one of `FORECASE_UP_*`.
enum ForecaseStatus forecase_navmesh_from_obj(const char *obj, uint32_t up, struct ForecaseNavmesh **out);

// Frees a navmesh. A tracker's copy stays. Null is ignored.
void forecase_navmesh_free(struct ForecaseNavmesh *navmesh);

// How many polygons there are.
enum ForecaseStatus forecase_navmesh_polygon_count(const struct ForecaseNavmesh *navmesh, size_t *out);

// Closes a polygon, like a door, if `is_closed` is not zero, and otherwise opens it. A tracker's copy does not change:
// call `forecase_tracker_set_closed` for that.
enum ForecaseStatus forecase_navmesh_set_closed(struct ForecaseNavmesh *navmesh, uint32_t polygon, int32_t is_closed);

// The open polygon under `point`, or else the nearest one. If all are closed, `FORECASE_STATUS_BLOCKED`.
enum ForecaseStatus forecase_navmesh_polygon_at(const struct ForecaseNavmesh *navmesh,
                                                struct ForecaseVec3 point,
                                                uint32_t *out);

// The same, for the point of the ground.
enum ForecaseStatus forecase_navmesh_nearest_point(const struct ForecaseNavmesh *navmesh,
                                                   struct ForecaseVec3 point,
                                                   struct ForecaseVec3 *out);

// Writes 1 if a straight walk from the ground at `start` ends on the floor under `end`, and otherwise 0.
enum ForecaseStatus forecase_navmesh_is_clear(const struct ForecaseNavmesh *navmesh,
                                              struct ForecaseVec3 start,
                                              struct ForecaseVec3 end,
                                              int32_t *out);

// Writes up to `capacity` open polygons that an edge or a link leads to from `polygon`, once for each way there.
enum ForecaseStatus forecase_navmesh_neighbours_of(const struct ForecaseNavmesh *navmesh,
                                                   uint32_t polygon,
                                                   uint32_t *neighbours,
                                                   size_t capacity,
                                                   size_t *count);

// Makes a search, for `forecase_tracker_start_search` to start.
enum ForecaseStatus forecase_search_new(struct ForecaseSearch **out);

// Frees a search. Null is ignored.
void forecase_search_free(struct ForecaseSearch *search);

// Starts `search` from the player's latest sighting, with what is known of the level now.
enum ForecaseStatus forecase_tracker_start_search(const struct ForecaseTracker *tracker,
                                                  struct ForecaseSearch *search,
                                                  uint64_t player);

// Brings `search` to the game time `now`, and moves its belief out of the guards' sights and of closed doors.
enum ForecaseStatus forecase_tracker_step_search(const struct ForecaseTracker *tracker,
                                                 struct ForecaseSearch *search,
                                                 double now,
                                                 const struct ForecaseSight *sights,
                                                 size_t count);

// Writes up to `capacity` places to look, and at most 16, the likeliest first. Each has the chance that the player is
// within `radius` of it and of no earlier one.
enum ForecaseStatus forecase_search_places(struct ForecaseSearch *search,
                                           double radius,
                                           struct ForecaseWhereabouts *places,
                                           size_t capacity,
                                           size_t *count);

// Writes up to `capacity` of the belief's cells, of which there are at most 4,096. Their order holds until the next start.
enum ForecaseStatus forecase_search_cells(const struct ForecaseSearch *search,
                                          struct ForecaseWhereabouts *cells,
                                          size_t capacity,
                                          size_t *count);

// Tells the next step that one of the cells is seen to be empty, by the game's own test of sight.
enum ForecaseStatus forecase_search_mark_empty(struct ForecaseSearch *search, size_t cell);

// Makes a shadow. `config` may be null, for the defaults.
enum ForecaseStatus forecase_shadow_new(const struct ForecaseShadowConfig *config, struct ForecaseShadow **out);

// Frees a shadow. Null is ignored.
void forecase_shadow_free(struct ForecaseShadow *shadow);

// Learns from `player` from now on. Watching several people pools them.
enum ForecaseStatus forecase_shadow_watch(struct ForecaseShadow *shadow, uint64_t player);

// Stops watching or playing `player`. What was learned from them stays.
enum ForecaseStatus forecase_shadow_leave(struct ForecaseShadow *shadow, uint64_t player);

// Takes one sighting, with `count` of that player's inputs. Give it everyone on each frame, its own bodies too.
enum ForecaseStatus forecase_shadow_observe(struct ForecaseShadow *shadow,
                                            const struct ForecaseSighting *sighting,
                                            const struct ForecaseInput *inputs,
                                            size_t count);

// What the body `player` should do next. It gives `FORECASE_STATUS_NO_FORECAST` until the shadow is ready, and while
// the body is unseen or dead.
enum ForecaseStatus forecase_shadow_play(struct ForecaseShadow *shadow, uint64_t player, struct ForecaseControls *out);

// The value that the body `player` should give the input `name` on this frame. It is 0 where there are no controls.
enum ForecaseStatus forecase_shadow_input(struct ForecaseShadow *shadow, uint64_t player, const char *name, float *out);

// Gives the body `player` an order, which holds until the next.
enum ForecaseStatus forecase_shadow_steer(struct ForecaseShadow *shadow,
                                          uint64_t player,
                                          const struct ForecaseOrder *order);

// Sets the skill of the body `player`, from 0 to 1. At 1 it is the watched player's own.
enum ForecaseStatus forecase_shadow_set_skill(struct ForecaseShadow *shadow, uint64_t player, double skill);

// Keeps its bodies to a copy of `navmesh`, which needs the same up axis. Null takes it away.
enum ForecaseStatus forecase_shadow_set_navmesh(struct ForecaseShadow *shadow, const struct ForecaseNavmesh *navmesh);

// `forecase_navmesh_set_closed`, for the shadow's copy.
enum ForecaseStatus forecase_shadow_set_closed(struct ForecaseShadow *shadow, uint32_t polygon, int32_t is_closed);

// Ends the match, drops the navmesh, and moves to the named level.
enum ForecaseStatus forecase_shadow_change_level(struct ForecaseShadow *shadow, const char *name);

// Ends everyone's path, so that the clock may start again.
enum ForecaseStatus forecase_shadow_end_match(struct ForecaseShadow *shadow);

// Writes 1 if it has watched enough to play, and otherwise 0.
enum ForecaseStatus forecase_shadow_is_ready(const struct ForecaseShadow *shadow, int32_t *out);

// Writes the shadow to a file. If that fails, a file already there is left whole.
enum ForecaseStatus forecase_shadow_save(const struct ForecaseShadow *shadow, const char *path);

// Saves the shadow to memory. Free the result with `forecase_bytes_free`.
enum ForecaseStatus forecase_shadow_to_bytes(const struct ForecaseShadow *shadow, struct ForecaseBytes *out);

// Makes a shadow from a model file.
enum ForecaseStatus forecase_shadow_load(const char *path, struct ForecaseShadow **out);

// Makes a shadow from the bytes of a model file.
enum ForecaseStatus forecase_shadow_from_bytes(const uint8_t *data, size_t size, struct ForecaseShadow **out);

// The shot from `muzzle` that is likeliest to hit, or `FORECASE_STATUS_OUT_OF_REACH`.
enum ForecaseStatus forecase_forecast_intercept(const struct ForecaseForecast *forecast,
                                                struct ForecaseVec3 muzzle,
                                                const struct ForecaseProjectile *projectile,
                                                struct ForecaseShot *out);

// Distinct shots, the best first, for the game to test against its walls. Writes up to `capacity` shots, and for each
// of them `points` points to `paths`, evenly spaced in time from the muzzle to the target.
enum ForecaseStatus forecase_forecast_shots(const struct ForecaseForecast *forecast,
                                            struct ForecaseVec3 muzzle,
                                            const struct ForecaseProjectile *projectile,
                                            struct ForecaseShot *shots,
                                            size_t capacity,
                                            struct ForecaseVec3 *paths,
                                            size_t points,
                                            size_t *count);

// Why this thread's latest failed call failed. Never null; valid until the thread's next failure.
const char *forecase_last_error(void);

// Makes a tracker. `config` may be null, for the defaults.
enum ForecaseStatus forecase_tracker_new(const struct ForecaseConfig *config, struct ForecaseTracker **out);

// Makes a copy that continues exactly as the original would.
enum ForecaseStatus forecase_tracker_clone(const struct ForecaseTracker *tracker, struct ForecaseTracker **out);

// Frees a tracker. Null is ignored.
void forecase_tracker_free(struct ForecaseTracker *tracker);

// Learns from a frame's sightings, and brings those players' forecasts up to date. If one is refused, none is
// observed. `skipped`, which may be null, receives how many were left out as late or repeated.
enum ForecaseStatus forecase_tracker_observe(struct ForecaseTracker *tracker,
                                             const struct ForecaseSighting *sightings,
                                             size_t count,
                                             size_t *skipped);

// The same as `forecase_tracker_observe`, to the bit, on all cores. Its threads last as long as the process, so do
// not unload the library afterwards.
enum ForecaseStatus forecase_tracker_observe_parallel(struct ForecaseTracker *tracker,
                                                      const struct ForecaseSighting *sightings,
                                                      size_t count,
                                                      size_t *skipped);

// Copies the player's latest forecast into `forecast`. With `FORECASE_STATUS_NO_FORECAST`, that is left as it was.
enum ForecaseStatus forecase_tracker_forecast(const struct ForecaseTracker *tracker,
                                              uint64_t player,
                                              struct ForecaseForecast *forecast);

// A running hash of every sighting and its forecast, for noticing when two peers have diverged.
enum ForecaseStatus forecase_tracker_checksum(const struct ForecaseTracker *tracker, uint64_t *out);

// Says that the game has added `offset` to every position, as a floating origin does. Refill your forecasts afterwards.
// Ending the match or changing level goes back to the first origin.
enum ForecaseStatus forecase_tracker_shift_origin(struct ForecaseTracker *tracker, struct ForecaseVec3 offset);

// Says that positions wrap round between two opposite corners. An axis on which they are equal does not wrap.
enum ForecaseStatus forecase_tracker_set_wrap(struct ForecaseTracker *tracker,
                                              struct ForecaseVec3 low,
                                              struct ForecaseVec3 high);

// Gives the tracker a copy of the current level's navmesh, which needs the same up axis. Null takes it away, as
// changing level does.
enum ForecaseStatus forecase_tracker_set_navmesh(struct ForecaseTracker *tracker,
                                                 const struct ForecaseNavmesh *navmesh);

// `forecase_navmesh_set_closed`, for the tracker's copy.
enum ForecaseStatus forecase_tracker_set_closed(struct ForecaseTracker *tracker, uint32_t polygon, int32_t is_closed);

// Queues `forecase_tracker_shift_origin`. It is never dropped, and the next flush reports a refusal.
enum ForecaseStatus forecase_background_shift_origin(const struct ForecaseBackground *background,
                                                     struct ForecaseVec3 offset);

// Queues `forecase_tracker_set_wrap`, in the same way.
enum ForecaseStatus forecase_background_set_wrap(const struct ForecaseBackground *background,
                                                 struct ForecaseVec3 low,
                                                 struct ForecaseVec3 high);

// Queues `forecase_tracker_set_navmesh`, in the same way.
enum ForecaseStatus forecase_background_set_navmesh(const struct ForecaseBackground *background,
                                                    const struct ForecaseNavmesh *navmesh);

// Queues `forecase_tracker_set_closed`, in the same way.
enum ForecaseStatus forecase_background_set_closed(const struct ForecaseBackground *background,
                                                   uint32_t polygon,
                                                   int32_t is_closed);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* FORECASE_H */
