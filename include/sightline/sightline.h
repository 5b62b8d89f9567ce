/* Sightline's runtime for games, in C99. Link sightline::loader, or else sightline::shared.
 *
 * Lengths are metres and angles degrees, rounded on entry to the micrometre and 0.001 degree.
 * Y is up and the axes are right-handed. Times are whole nanoseconds since the world began.
 * Text is UTF-8. Arguments are copied, and a pointer may be NULL only where that is said.
 *
 * A call that is refused changes nothing. A world is for one thread at a time. Policies, levels and
 * navmeshes never change, so any number of worlds and threads may share them.
 *
 * Later releases add functions, constants, and fields at the end of sightline_event and
 * sightline_pair. Skip a constant that you do not know. */
#ifndef SIGHTLINE_SIGHTLINE_H
#define SIGHTLINE_SIGHTLINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#if defined(__GNUC__) && !defined(_WIN32)
#pragma GCC visibility push(default)
#endif

/* NOLINTBEGIN(readability-identifier-naming): C has no namespaces. */

#define SIGHTLINE_SECOND INT64_C(1000000000)

typedef int32_t sightline_status;
enum {
  SIGHTLINE_OK = 0,
  SIGHTLINE_BAD_ARGUMENT = 1,  /* NULL, out of range, not finite, or a name that does not fit. */
  SIGHTLINE_UNKNOWN_ACTOR = 2, /* Never added, or since removed. */
  SIGHTLINE_BAD_DATA = 3,      /* A faulty policy, navmesh or snapshot. */
  SIGHTLINE_MISMATCH = 4,      /* A sound snapshot, of another policy, level or release. */
  SIGHTLINE_WRONG_TIME = 5,    /* Too early, as for a tick not yet due, or from a callback. */
  /* After either of these, a world that was being changed gives SIGHTLINE_BROKEN until restored. */
  SIGHTLINE_OUT_OF_MEMORY = 6,
  SIGHTLINE_BROKEN = 7 /* A callback threw, or Sightline has a fault. */
};

/* Takes the message of a call that has no world to keep it. Every such argument may be NULL. */
typedef struct sightline_error {
  char message[1024];
} sightline_error;

typedef struct sightline_vec3 {
  double x, y, z;
} sightline_vec3;

/* ---- Policies, levels and navmeshes. Each may be destroyed while worlds still use it. ----
 * A function that makes a handle sets it to NULL on failure. Destroying NULL does nothing. */

typedef struct sightline_policy sightline_policy;
typedef struct sightline_level sightline_level;
typedef struct sightline_navmesh sightline_navmesh;

/* Reads the text of a policy file. `name` stands for the file in messages, and may be NULL. */
sightline_status sightline_load_policy(const char* text, size_t size, const char* name,
                                       sightline_policy** policy, sightline_error* error);
void sightline_destroy_policy(sightline_policy* policy);

/* Reads the bytes of a Detour MSET file, such as `sightline bake` writes. */
sightline_status sightline_load_navmesh(const void* bytes, size_t size, const char* name,
                                        sightline_navmesh** navmesh, sightline_error* error);
void sightline_destroy_navmesh(sightline_navmesh* navmesh);

/* An off-mesh link: a jump, a drop or a ladder. Each end must lie within 1 m of the navmesh. */
typedef struct sightline_link {
  sightline_vec3 from, to;
  bool one_way; /* For NPCs. */
  bool sound;   /* Noises cross it, both ways. */
} sightline_link;

/* Makes a copy of the navmesh that has these links, and with `keep_own` those that it had too. */
sightline_status sightline_link_navmesh(const sightline_navmesh* navmesh,
                                        const sightline_link* links, size_t count, bool keep_own,
                                        sightline_navmesh** linked, sightline_error* error);

/* Triangles that share a layer, and that come, go and move together. They block from both sides. */
typedef struct sightline_object {
  const char* layer;              /* NULL: "default". */
  const sightline_vec3* vertices; /* Objects in a row may share one array at no cost. */
  size_t vertex_count;
  const uint32_t* indices; /* Three for each triangle. */
  size_t triangle_count;
} sightline_object;

/* An array whose count is 0 may be NULL. */
sightline_status sightline_create_level(const sightline_object* objects, size_t object_count,
                                        sightline_level** level, sightline_error* error);
void sightline_destroy_level(sightline_level* level);

/* ---- Worlds ---- */

typedef struct sightline_world sightline_world;

/* `level` and `navmesh` may be NULL. */
sightline_status sightline_create_world(const sightline_policy* policy,
                                        const sightline_level* level,
                                        const sightline_navmesh* navmesh, sightline_world** world,
                                        sightline_error* error);
void sightline_destroy_world(sightline_world* world);

/* Why the last call that failed on this world did so. Never NULL; valid until the next call. */
const char* sightline_last_error(const sightline_world* world);

/* Says whether anything outside the ignored layers blocks the line. It runs inside a tick, on the
 * caller's thread or those of the job system, and must not use the world. */
typedef bool (*sightline_ray_callback)(void* user_data, const sightline_vec3* from,
                                       const sightline_vec3* to, const char* const* ignored_layers,
                                       size_t ignored_count);

/* The callback is asked about each line that the level's triangles leave clear. NULL removes it. */
sightline_status sightline_set_ray_callback(sightline_world* world, sightline_ray_callback callback,
                                            void* user_data);

/* Must call task(context, index) once for each index below `count`, on any threads and in any
 * order, and return when all have ended. No task waits for another. */
typedef void (*sightline_task)(void* context, size_t index);
typedef void (*sightline_parallel_for)(void* user_data, sightline_task task, void* context,
                                       size_t count);

/* Hands each tick's perception to the game's own job system, which has from 1 to 256 threads. The
 * events stay the same. With a NULL `parallel_for`, all runs on the caller's thread again. */
sightline_status sightline_set_job_system(sightline_world* world, size_t thread_count,
                                          sightline_parallel_for parallel_for, void* user_data);

/* Spreads the observers over the ticks of each sight's `interval`, by their names, so that they do
 * not all sample on one. Only before the first tick. A snapshot keeps it. */
sightline_status sightline_set_stagger(sightline_world* world, bool staggered);

/* Shuts or opens a door: `object` is an index into the level's objects. All start present. */
sightline_status sightline_set_object_present(sightline_world* world, size_t object, bool present);

/* Moves an object from where the level has it: turned by `turn` degrees about the vertical line
 * through `hinge`, in the sense of a facing, and then shifted by `offset`. It replaces the object's
 * last pose, and costs the same for any number of triangles. */
sightline_status sightline_set_object_pose(sightline_world* world, size_t object,
                                           const sightline_vec3* offset, double turn,
                                           const sightline_vec3* hinge);

typedef struct sightline_door {
  double muffle;  /* From 0 to 1: what it leaves of a noise. */
  bool baked;     /* The navmesh goes round it already, so it only muffles. */
  bool npcs_open; /* If not, the next two are not read. See docs/doors.md. */
  double opens_within;
  int64_t shuts_after_ns; /* Negative: never. */
} sightline_door;

/* Makes an object a door: while it is present, NPCs' paths go round it and it muffles, wherever its
 * pose puts it. A later call replaces the settings, as to lock it. A snapshot keeps them. */
sightline_status sightline_set_door(sightline_world* world, size_t object,
                                    const sightline_door* door);

typedef int32_t sightline_volume_kind;
enum {
  SIGHTLINE_VOLUME_LIGHT = 0,
  SIGHTLINE_VOLUME_SMOKE = 1,
  SIGHTLINE_VOLUME_HIDING = 2,
  SIGHTLINE_VOLUME_DOOR = 3 /* A shut door, which muffles noise. It blocks no line. */
};

typedef struct sightline_volume {
  sightline_volume_kind kind;
  sightline_vec3 min, max;
  const char* layer; /* NULL: "light", "smoke", "hiding", or for a door "default". */
  double factor;     /* From 0 to 1: the light in it, or what a door leaves of a noise. */
  double reveal;     /* Smoke and hiding conceal only from further away than this. */
} sightline_volume;

/* Replaces all the world's volumes. */
sightline_status sightline_set_volumes(sightline_world* world, const sightline_volume* volumes,
                                       size_t count);

/* All 0 leaves a volume as it is. */
typedef struct sightline_volume_options {
  double density;   /* Of thin smoke: the share of a sight's gain that a metre takes, up to 1000. */
  bool thin;        /* For smoke: it has that density, and does not hide all. */
  bool see_out;     /* For smoke and hiding: it hides nothing from an eye that is in it. */
  bool stops_touch; /* For hiding: nobody touches one whose eye is in it. */
} sightline_volume_options;

/* As sightline_set_volumes, with the options at each volume's index. NULL stands for all 0. */
sightline_status sightline_set_volumes_with_options(sightline_world* world,
                                                    const sightline_volume* volumes,
                                                    const sightline_volume_options* options,
                                                    size_t count);

/* From which the scatter of heard positions is drawn. It starts at 0. */
sightline_status sightline_set_seed(sightline_world* world, uint64_t seed);

/* ---- Actors ---- */

/* A world never gives an id out twice, and a snapshot keeps them. */
typedef uint64_t sightline_actor;
#define SIGHTLINE_NOBODY UINT64_C(0)

typedef struct sightline_pose {
  sightline_vec3 feet;
  double facing; /* 0 looks along +X, 90 along +Z. */
  double pitch;  /* Positive is up. */
} sightline_pose;

typedef struct sightline_body_point {
  double forward, up, right;
} sightline_body_point;

typedef struct sightline_body {
  double eye;
  double radius;
  const sightline_body_point* points; /* With a count of 0, there is one point at the eye. */
  size_t point_count;
} sightline_body;

/* The name must be unique among living actors: names order events and break ties.
 * With a NULL `archetype` the actor senses nothing. A NULL `team` or `body` is the archetype's,
 * or else the team "player" and the default body. */
sightline_status sightline_add_actor(sightline_world* world, const char* name,
                                     const char* archetype, const char* team,
                                     const sightline_body* body, const sightline_pose* pose,
                                     sightline_actor* actor);

typedef int32_t sightline_clue_kind;
enum {
  SIGHTLINE_CLUE_OBJECT = 1, /* Such as a body. */
  SIGHTLINE_CLUE_SOUND = 2   /* The source of noises with no culprit. Never seen or touched. */
};

/* Adds an actor that senses nothing, and that makes others suspicious but is never detected.
 * The other arguments are those of sightline_add_actor. */
sightline_status sightline_add_clue(sightline_world* world, const char* name,
                                    sightline_clue_kind kind, const char* team,
                                    const sightline_body* body, const sightline_pose* pose,
                                    sightline_actor* actor);

/* Its pairs, its pending noises and damage, and the alerts about it go at once, without events.
 * Those whose primary it was report a new one on the next tick. The alerts that it sent live on. */
sightline_status sightline_remove_actor(sightline_world* world, sightline_actor actor);

/* SIGHTLINE_NOBODY if no living actor has the name. */
sightline_actor sightline_find_actor(const sightline_world* world, const char* name);

/* NULL unless the actor lives. Valid until an actor is added or removed, or the world restored. */
const char* sightline_actor_name(const sightline_world* world, sightline_actor actor);

/* ---- Changing an actor. A change holds from the next tick; see docs/model.md. ---- */

/* The pose stands until it is set again. */
sightline_status sightline_set_pose(sightline_world* world, sightline_actor actor,
                                    const sightline_pose* pose);

/* As sightline_set_pose for each actor and the pose at its index. If one is refused, all are. */
sightline_status sightline_set_poses(sightline_world* world, const sightline_actor* actors,
                                     const sightline_pose* poses, size_t count);

/* How far the view is turned to the right of the facing. sightline_set_pose leaves it alone. */
sightline_status sightline_set_head(sightline_world* world, sightline_actor actor, double angle);

/* An actor starts with its archetype's stances. This adds one, or replaces the one of that name,
 * which must not be "stand". With a count of 0, there is one point at the eye. */
sightline_status sightline_define_stance(sightline_world* world, sightline_actor actor,
                                         const char* name, double eye,
                                         const sightline_body_point* points, size_t point_count);
/* The same, with an eye that need not be above the feet. It turns with the facing. */
sightline_status sightline_define_leaning_stance(sightline_world* world, sightline_actor actor,
                                                 const char* name, const sightline_body_point* eye,
                                                 const sightline_body_point* points,
                                                 size_t point_count);
/* "stand" is the body's own, and the first. */
sightline_status sightline_set_stance(sightline_world* world, sightline_actor actor,
                                      const char* name);

/* The light on the actor outside every light volume, from 0 to 1. It starts at 1. */
sightline_status sightline_set_light(sightline_world* world, sightline_actor actor, double light);

typedef int32_t sightline_presence;
enum {
  SIGHTLINE_PRESENCE_ACTIVE = 0,
  SIGHTLINE_PRESENCE_DISABLED = 1, /* It senses nothing, and its wind-ups are cancelled. */
  SIGHTLINE_PRESENCE_ABSENT = 2    /* Nor is it sensed. What others know of it fades as usual. */
};

sightline_status sightline_set_presence(sightline_world* world, sightline_actor actor,
                                        sightline_presence presence);

typedef int32_t sightline_attitude;
enum {
  SIGHTLINE_ATTITUDE_FRIENDLY = 0,
  SIGHTLINE_ATTITUDE_NEUTRAL = 1,
  SIGHTLINE_ATTITUDE_HOSTILE = 2
};

sightline_status sightline_set_team(sightline_world* world, sightline_actor actor,
                                    const char* team);
/* Holds both ways, over the policy's rules. A world keeps this for up to 1000 pairs of teams. */
sightline_status sightline_set_attitude(sightline_world* world, const char* team, const char* other,
                                        sightline_attitude attitude);

/* The observer keeps its team, its body and what it knows. */
sightline_status sightline_set_archetype(sightline_world* world, sightline_actor observer,
                                         const char* archetype);

/* Empties the meter, evidence and alert of one pair at once, or with SIGHTLINE_NOBODY of all the
 * observer's. The next tick reports the change of state, and notices afresh what is in view. */
sightline_status sightline_forget(sightline_world* world, sightline_actor observer,
                                  sightline_actor target);

/* ---- Noises and damage ---- */

/* Each happens on the first tick at or after its time that has yet to run. Loudness is from 0 to
 * 1000. With a NULL `at`, the noise is at the source's feet on that tick. */
sightline_status sightline_report_noise(sightline_world* world, int64_t time_ns,
                                        sightline_actor source, double loudness,
                                        const sightline_vec3* at);
sightline_status sightline_report_damage(sightline_world* world, int64_t time_ns,
                                         sightline_actor source, sightline_actor victim);

/* As sightline_report_noise. A `kind` that is NULL, or that no ring lists, is an ordinary noise. */
sightline_status sightline_report_noise_of_kind(sightline_world* world, int64_t time_ns,
                                                sightline_actor source, const char* kind,
                                                double loudness, const sightline_vec3* at);
/* As sightline_report_damage, but the victim does not learn where it came from. */
sightline_status sightline_report_hidden_damage(sightline_world* world, int64_t time_ns,
                                                sightline_actor source, sightline_actor victim);

/* ---- Time. On each frame: set the clock, then run the frame or each of its ticks. ----
 * The functions that return a number give 0 for a NULL world. */

/* Pass the game's total time, never a sum of rounded frame times. It must not go back. */
sightline_status sightline_set_clock(sightline_world* world, int64_t clock_ns);

int32_t sightline_tick_rate(const sightline_world* world);
int64_t sightline_ticks_due(const sightline_world* world);
int64_t sightline_next_tick(const sightline_world* world);
/* The first clock at which the next tick is due. */
int64_t sightline_next_tick_time(const sightline_world* world);

/* Runs one due tick, taking the poses to be those of the tick's own time. */
sightline_status sightline_run_tick(sightline_world* world);

/* Runs the due ticks, if any, taking the poses to be those of the clock's time. It stops after
 * `max_ticks`, and the rest stay due. */
sightline_status sightline_run_frame(sightline_world* world, int64_t max_ticks);

/* ---- What observers know ---- */

typedef int32_t sightline_state;
enum {
  SIGHTLINE_STATE_UNKNOWN = 0,
  SIGHTLINE_STATE_FORGOTTEN = 1,
  SIGHTLINE_STATE_SUSPICIOUS = 2,
  SIGHTLINE_STATE_LOST = 3,
  SIGHTLINE_STATE_DETECTED = 4
};

/* One sense, or a set of them as bits. */
typedef uint32_t sightline_senses;
enum {
  SIGHTLINE_SENSE_NONE = 0,
  SIGHTLINE_SENSE_DAMAGE = 1,
  SIGHTLINE_SENSE_TOUCH = 2,
  SIGHTLINE_SENSE_SIGHT = 4,
  SIGHTLINE_SENSE_HEARING = 8,
  SIGHTLINE_SENSE_ALERT = 16
};

typedef struct sightline_evidence {
  sightline_vec3 at;
  int64_t tick;
  sightline_senses sense; /* SIGHTLINE_SENSE_NONE: there is no evidence. */
} sightline_evidence;

typedef struct sightline_pair {
  sightline_state state;
  sightline_senses current_senses;
  bool visible;
  double meter; /* From 0 to 100, rounded down to three decimals. */
  sightline_evidence last_known;
  int64_t age_ns; /* From the last known position's tick to the last tick that ran. */
} sightline_pair;

/* The observer needs an archetype. `size` is sizeof(sightline_pair). */
sightline_status sightline_get_pair(const sightline_world* world, sightline_actor observer,
                                    sightline_actor target, sightline_pair* pair, size_t size);

/* Gives SIGHTLINE_NOBODY if there is none, or if it was removed or forgotten since the tick. */
sightline_status sightline_get_primary(const sightline_world* world, sightline_actor observer,
                                       sightline_actor* target);

/* Beside each kind stand the fields that it sets. The others are 0. */
typedef int32_t sightline_event_kind;
enum {
  SIGHTLINE_EVENT_SIGHT = 1,         /* sight, visible, why, distance, angle */
  SIGHTLINE_EVENT_HEARD = 2,         /* evidence, distance */
  SIGHTLINE_EVENT_TOUCH = 3,         /* contact */
  SIGHTLINE_EVENT_DAMAGE = 4,        /* hidden. The target hurt the observer. */
  SIGHTLINE_EVENT_ALERT_EXPIRED = 5, /* origin */
  SIGHTLINE_EVENT_ALERT = 6,         /* evidence, origin, sender, expires_tick, hops */
  SIGHTLINE_EVENT_STATE = 7,         /* from, to, meter, evidence (the last known) */
  SIGHTLINE_EVENT_PRIMARY = 8        /* The target is the new primary, or SIGHTLINE_NOBODY. */
};

/* The first test that a sight failed. */
typedef int32_t sightline_why;
enum {
  SIGHTLINE_WHY_NONE = 0,
  SIGHTLINE_WHY_STILL = 1,
  SIGHTLINE_WHY_RANGE = 2,
  SIGHTLINE_WHY_ANGLE = 3,
  SIGHTLINE_WHY_OCCLUDED = 4,
  SIGHTLINE_WHY_OFF_NAVMESH = 5,
  SIGHTLINE_WHY_ABSENT = 6,
  SIGHTLINE_WHY_INACTIVE = 7,
  SIGHTLINE_WHY_TOO_NEAR = 8,
  SIGHTLINE_WHY_HIDDEN = 9,
  SIGHTLINE_WHY_SMOKE = 10,
  SIGHTLINE_WHY_FAINT = 11,
  SIGHTLINE_WHY_DISABLED = 12
};

typedef struct sightline_event {
  int64_t tick;
  sightline_actor observer;
  sightline_actor target;
  sightline_event_kind kind;
  sightline_why why;
  const char* sight; /* Its name, valid as long as the world. */
  bool visible;
  bool contact;
  int32_t hops;
  double distance;
  double angle;
  sightline_state from;
  sightline_state to;
  double meter;
  sightline_evidence evidence;
  sightline_actor origin; /* An alert's origin and sender may have been removed. */
  sightline_actor sender;
  int64_t expires_tick;
  bool hidden;
} sightline_event;

/* The events of the last sightline_run_tick or sightline_run_frame, in the order of a trace. They
 * stay until the next, or a restore, whatever else is called. `size` is sizeof(sightline_event). */
size_t sightline_event_count(const sightline_world* world);
sightline_status sightline_get_event(const sightline_world* world, size_t index,
                                     sightline_event* event, size_t size);
/* The first `count` of them, which must not be more than there are. */
sightline_status sightline_get_events(const sightline_world* world, sightline_event* events,
                                      size_t count, size_t size);

/* ---- Snapshots ---- */

/* The bytes are the same on every machine. They are valid until the world's next save. */
sightline_status sightline_save(sightline_world* world, const void** bytes, size_t* size);

/* Replaces the clock, the actors, all that they know, the volumes, the seed, the attitudes and
 * which objects are present. The world needs the policy and the level of the one that saved. Later
 * releases read the snapshots of this one. */
sightline_status sightline_restore(sightline_world* world, const void* bytes, size_t size);

/* NOLINTEND(readability-identifier-naming) */

#if defined(__GNUC__) && !defined(_WIN32)
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
