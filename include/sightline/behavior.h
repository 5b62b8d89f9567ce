/* NPCs that act on what they know, in C99. sightline.h states the conventions, and docs/behavior.md
 * the rules. Until sightline_start_behavior, a world ignores the policy's `behavior` keys, and the
 * other functions here refuse it with SIGHTLINE_WRONG_TIME.
 *
 * Names that these functions give out are valid as long as the world, and NULL stands for none.
 * Later releases may add fields at the end of the structs that Sightline fills in. */
#ifndef SIGHTLINE_BEHAVIOR_H
#define SIGHTLINE_BEHAVIOR_H

#include "sightline.h"

#ifdef __cplusplus
extern "C" {
#endif
#if defined(__GNUC__) && !defined(_WIN32)
#pragma GCC visibility push(default)
#endif

/* NOLINTBEGIN(readability-identifier-naming): C has no namespaces. */

typedef int32_t sightline_role;
enum {
  SIGHTLINE_ROLE_NONE = 0,
  SIGHTLINE_ROLE_ATTACKER = 1,
  SIGHTLINE_ROLE_FLANKER = 2,
  SIGHTLINE_ROLE_WAITER = 3
};

/* The active mode of a graph, then that of its subgraph, and so on. */
typedef struct sightline_mode {
  const char* names[4];
} sightline_mode;

/* ---- A game's own conditions, scorers and tasks ----
 * They run inside a tick, on the caller's thread, and must not use the world. */

/* All that a decision may know. It is valid only during the callback. */
typedef struct sightline_context {
  const void* internal;
  int64_t tick;
  sightline_actor actor;
  sightline_pose pose;
  double health, stamina; /* Shares, from 0 to 1. */
  double speed, aggression, threat;
  sightline_role role;
  bool group_flees;
  uint64_t stimulus_version;
  int64_t window;
  /* With SIGHTLINE_NOBODY as the target, the rest are 0. */
  sightline_actor target;
  sightline_state state;
  bool line_of_sight;
  double meter;
  sightline_vec3 last_known;
  int64_t age_ns;
  double distance, angle; /* To the last known position. */
} sightline_context;

typedef int32_t sightline_tag_holder;
enum {
  SIGHTLINE_TAGS_OF_SELF = 0,
  SIGHTLINE_TAGS_OF_TARGET = 1, /* It has none while it is not seen. */
  SIGHTLINE_TAGS_OF_WORLD = 2
};

/* For use in a callback. False for a tag that the policy does not mention. */
bool sightline_knows_tag(const sightline_context* context, sightline_tag_holder holder,
                         const char* tag);

typedef int32_t sightline_task_status;
enum { SIGHTLINE_TASK_RUNNING = 0, SIGHTLINE_TASK_SUCCEEDED = 1, SIGHTLINE_TASK_FAILED = 2 };

typedef struct sightline_task_call {
  int64_t elapsed_ticks; /* 0 on the tick on which the task starts. */
  bool cancelled;        /* Its last call, made if it is stopped while it runs. */
  int64_t memory[4];     /* The task's own. It starts at 0, and is a part of snapshots. */
  /* Set these to move or turn the body on this tick. A point out of range fails the task. */
  bool goes, looks;
  sightline_vec3 go_to, look_at;
} sightline_task_call;

/* The functions that one name of the policy stands for. Those that it does not use may be NULL. */
typedef struct sightline_extension {
  const char* name;
  void* user_data;
  bool (*condition)(void* user_data, const sightline_context* context);
  /* The factor is held between 0 and a million; not-a-number counts as 0. */
  double (*scorer)(void* user_data, const sightline_context* context, const char* action);
  /* Any other value than the three statuses counts as failed. */
  sightline_task_status (*task)(void* user_data, const sightline_context* context,
                                sightline_task_call* call);
} sightline_extension;

/* ---- Setting up ---- */

/* Once for a world. From then on each tick runs behaviour after perception. It is refused if the
 * policy has no behaviour or calls a name that is not among the extensions, or if an
 * archetype that an NPC may `become` needs a navmesh that the world lacks. */
sightline_status sightline_start_behavior(sightline_world* world,
                                          const sightline_extension* extensions, size_t count);

/* What is particular to one actor. All zeros are the defaults. */
typedef struct sightline_part {
  bool scripted;     /* The game moves it, though it still decides and acts. */
  int64_t health;    /* Up to a billion. 0: its archetype's, or 100. */
  const char* group; /* With which it flees, or NULL. */
  const char* const* tags;
  size_t tag_count;
  const sightline_vec3* patrol;
  size_t patrol_count;
} sightline_part;

/* Once for an actor. Only those enlisted act, have health and can be hit, so enlist the player too.
 * `part` may be NULL. Where the actor now stands is its post. */
sightline_status sightline_enlist(sightline_world* world, sightline_actor actor,
                                  const sightline_part* part);

typedef struct sightline_patrol_stop {
  sightline_vec3 at;
  int64_t wait_ns; /* If it `waits`, this replaces the task's pause. Up to 24 hours. */
  double facing;   /* If it `faces`, it turns so while it waits. */
  bool waits;
  bool faces;
} sightline_patrol_stop;

/* Replaces the patrol of an enlisted actor, which goes to the first of these stops next. */
sightline_status sightline_set_patrol(sightline_world* world, sightline_actor actor,
                                      const sightline_patrol_stop* stops, size_t count);

/* ---- Cues. Each is played on the first tick at or after its time that has yet to run. ----
 * Their actors must be enlisted, and their names must be the policy's. */

/* A hit that cannot miss. The damage is from 0 to a billion. */
sightline_status sightline_cue_hit(sightline_world* world, int64_t time_ns,
                                   sightline_actor attacker, sightline_actor victim,
                                   int64_t damage);
sightline_status sightline_cue_parry(sightline_world* world, int64_t time_ns,
                                     sightline_actor defender, sightline_actor attacker);
/* Starts an action, whatever its conditions. It is named "ACTION", or else "SET/ACTION". */
sightline_status sightline_cue_action(sightline_world* world, int64_t time_ns,
                                      sightline_actor actor, const char* action);
/* With SIGHTLINE_NOBODY, the tag is the world's. */
sightline_status sightline_cue_tag(sightline_world* world, int64_t time_ns, sightline_actor actor,
                                   const char* tag, bool present);
/* The amount is from -1 to 1. */
sightline_status sightline_cue_threat(sightline_world* world, int64_t time_ns,
                                      sightline_actor actor, double amount);
/* Swaps an NPC's sets. NULL leaves one as it is. */
sightline_status sightline_cue_sets(sightline_world* world, int64_t time_ns, sightline_actor actor,
                                    const char* actions, const char* reactions);

/* ---- What NPCs do ---- */

typedef struct sightline_conduct {
  bool driven;         /* Behaviour moves it. sightline_set_pose still overrules that. */
  sightline_pose pose; /* For the next tick. */
  sightline_mode mode;
  const char* action;
  sightline_role role;
  int64_t health;
} sightline_conduct;

/* The actor must be enlisted. `size` is sizeof(sightline_conduct). */
sightline_status sightline_get_conduct(const sightline_world* world, sightline_actor actor,
                                       sightline_conduct* conduct, size_t size);

/* Beside each kind stand the fields that it sets. The others are 0. */
typedef int32_t sightline_behavior_event_kind;
enum {
  SIGHTLINE_BEHAVIOR_MODE = 1,           /* from_mode, to_mode */
  SIGHTLINE_BEHAVIOR_ACTION_STARTED = 2, /* target, name, chooser, factors */
  SIGHTLINE_BEHAVIOR_ACTION_ENDED = 3,   /* target, name, interrupted */
  SIGHTLINE_BEHAVIOR_ROLE = 4,           /* target, from_role, to_role */
  SIGHTLINE_BEHAVIOR_HIT = 5,            /* target, name (the action), damage, health, parried */
  SIGHTLINE_BEHAVIOR_TRAVEL = 6,         /* travel, at, goal */
  SIGHTLINE_BEHAVIOR_TAG = 7,            /* name, added. For the world's, the actor is NOBODY. */
  SIGHTLINE_BEHAVIOR_ARCHETYPE = 8       /* name (the new archetype) */
};

typedef int32_t sightline_chooser;
enum {
  SIGHTLINE_CHOSEN_BY_UTILITY = 0,
  SIGHTLINE_CHOSEN_BY_REACTION = 1,
  SIGHTLINE_CHOSEN_BY_MANAGER = 2,
  SIGHTLINE_CHOSEN_BY_CUE = 3
};

typedef int32_t sightline_travel;
enum {
  SIGHTLINE_TRAVEL_STARTED = 0,
  SIGHTLINE_TRAVEL_ARRIVED = 1,
  SIGHTLINE_TRAVEL_BLOCKED = 2,
  SIGHTLINE_TRAVEL_STOPPED = 3
};

/* The score is the product of the others. */
typedef struct sightline_factors {
  double weight, distance, angle, health, novelty, chain, runtime, jitter, score;
} sightline_factors;

typedef struct sightline_behavior_event {
  int64_t tick;
  sightline_actor actor;
  sightline_actor target;
  sightline_behavior_event_kind kind;
  sightline_chooser chooser;
  const char* name;
  sightline_mode from_mode, to_mode;
  sightline_factors factors;
  sightline_role from_role, to_role;
  int64_t damage;
  int64_t health; /* What the victim has left. */
  bool interrupted, parried, added;
  sightline_travel travel;
  sightline_vec3 at, goal;
} sightline_behavior_event;

/* These last as long as those of sightline_get_event. `size` is sizeof(sightline_behavior_event).
 */
size_t sightline_behavior_event_count(const sightline_world* world);
sightline_status sightline_get_behavior_event(const sightline_world* world, size_t index,
                                              sightline_behavior_event* event, size_t size);
sightline_status sightline_get_behavior_events(const sightline_world* world,
                                               sightline_behavior_event* events, size_t count,
                                               size_t size);

/* NOLINTEND(readability-identifier-naming) */

#if defined(__GNUC__) && !defined(_WIN32)
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
