/* A game that embeds Sightline. It plays one job and writes what its NPCs perceived:
 *   sightline test scenarios --game 'example_game {job} {trace}' */
#include <cjson/cJSON.h>
#include <sightline/sightline.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "job.h"

static sightline_world* world;
static sightline_actor* actors; /* By their index in the job. */
static sightline_error error;
static bool *is_absent, *is_disabled; /* By the actor's index. */
static bool* is_cleared;              /* By the volume's index. */

static void check(sightline_status status) {
  need(status == SIGHTLINE_OK, world != NULL ? sightline_last_error(world) : error.message);
}

/* ---- Setting up ---- */

static sightline_actor actor(const cJSON* entry, const char* key) {
  return actors[get(entry, key)->valueint];
}

static sightline_navmesh* load_navmesh(const char* base64) {
  const char* digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  unsigned char* bytes = allocate(strlen(base64), 1);
  size_t size = 0;
  uint32_t bits = 0;
  for (size_t i = 0; base64[i] != '\0' && base64[i] != '='; ++i) {
    bits = bits << 6 | (uint32_t)(strchr(digits, base64[i]) - digits);
    if (i % 4 > 0) bytes[size++] = (unsigned char)(bits >> (6 - 2 * (i % 4)));
  }
  sightline_navmesh* navmesh;
  check(sightline_load_navmesh(bytes, size, NULL, &navmesh, &error));
  free(bytes);
  return navmesh;
}

static sightline_level* load_level(const cJSON* job) {
  size_t vertex_count = 0, object_count = 0;
  sightline_vec3* vertices = allocate(length(get(job, "vertices")), sizeof *vertices);
  EACH(vertex, get(job, "vertices")) vertices[vertex_count++] = position(vertex, 0);
  sightline_object* objects = allocate(length(get(job, "objects")), sizeof *objects);
  EACH(object, get(job, "objects")) {
    size_t count = 0;
    uint32_t* indices = allocate(3 * length(get(object, "triangles")), sizeof *indices);
    EACH(triangle, get(object, "triangles")) {
      EACH(corner, triangle) indices[count++] = (uint32_t)corner->valueint;
    }
    objects[object_count++] =
        (sightline_object){text(object, "layer"), vertices, vertex_count, indices, count / 3};
  }
  sightline_level* level;
  check(sightline_create_level(objects, object_count, &level, &error));
  for (size_t i = 0; i < object_count; ++i) free((void*)objects[i].indices);
  free(objects);
  free(vertices);
  return level;
}

/* The job lists the file's own links too. */
static sightline_navmesh* link_navmesh(sightline_navmesh* plain, const cJSON* list) {
  sightline_link* links = allocate(length(list), sizeof *links);
  size_t count = 0;
  EACH(link, list) {
    links[count++] =
        (sightline_link){position(get(link, "from"), 0), position(get(link, "to"), 0),
                         cJSON_IsTrue(get(link, "one_way")), cJSON_IsTrue(get(link, "sound"))};
  }
  sightline_navmesh* linked;
  check(sightline_link_navmesh(plain, links, count, false, &linked, &error));
  sightline_destroy_navmesh(plain);
  free(links);
  return linked;
}

static void set_door(size_t object, const cJSON* entry) {
  const cJSON* opening = get(entry, "npcs_open");
  sightline_door door = {number(entry, "muffle"), cJSON_IsTrue(get(entry, "baked")),
                         !cJSON_IsNull(opening), 0, -1};
  if (door.npcs_open) door.opens_within = number(opening, "within");
  if (door.npcs_open && !cJSON_IsNull(get(opening, "shuts_after")))
    door.shuts_after_ns = (int64_t)(number(opening, "shuts_after") * 1e9 + 0.5);
  check(sightline_set_door(world, object, &door));
}

static void create_world(const cJSON* job) {
  sightline_policy* policy;
  char* tuning = cJSON_PrintUnformatted(get(job, "policy")); /* JSON is valid YAML. */
  need(tuning != NULL, "out of memory");
  check(sightline_load_policy(tuning, strlen(tuning), NULL, &policy, &error));
  sightline_level* level = load_level(job);
  const cJSON* stored = get(job, "navmesh");
  sightline_navmesh* navmesh = cJSON_IsNull(stored) ? NULL : load_navmesh(text(stored, "mset"));
  if (navmesh != NULL) navmesh = link_navmesh(navmesh, get(stored, "links"));
  check(sightline_create_world(policy, level, navmesh, &world, &error));
  size_t index = 0;
  EACH(object, get(job, "objects")) {
    if (cJSON_HasObjectItem(object, "door")) set_door(index, get(object, "door"));
    ++index;
  }
  sightline_destroy_navmesh(navmesh);
  sightline_destroy_level(level);
  sightline_destroy_policy(policy);
  cJSON_free(tuning);
}

static double number_or_0(const cJSON* object, const char* key) {
  return cJSON_HasObjectItem(object, key) ? number(object, key) : 0;
}

/* The caller frees the points. */
static sightline_body read_body(const cJSON* shape, double radius) {
  sightline_body_point* points = allocate(length(get(shape, "points")), sizeof *points);
  sightline_body body = {number(shape, "eye"), radius, points, 0};
  EACH(point, get(shape, "points")) {
    points[body.point_count++] =
        (sightline_body_point){nth(point, 0), nth(point, 1), nth(point, 2)};
  }
  return body;
}

static void add_actor(const cJSON* entry, sightline_actor* id) {
  const cJSON* shape = get(entry, "body");
  const sightline_body body = read_body(shape, number(shape, "radius"));
  const sightline_pose nowhere_yet = {{0, 0, 0}, 0, 0};
  const char *name = text(entry, "name"), *team = text(entry, "team");
  if (is(entry, "kind", "character")) {
    check(
        sightline_add_actor(world, name, text(entry, "archetype"), team, &body, &nowhere_yet, id));
  } else {
    const sightline_clue_kind kind =
        is(entry, "kind", "object") ? SIGHTLINE_CLUE_OBJECT : SIGHTLINE_CLUE_SOUND;
    check(sightline_add_clue(world, name, kind, team, &body, &nowhere_yet, id));
  }
  free((void*)body.points);
  if (!cJSON_HasObjectItem(shape, "stances")) return;
  EACH(stance, get(shape, "stances")) {
    const sightline_body bent = read_body(stance, 0);
    const sightline_body_point eye = {number_or_0(stance, "eye_forward"), bent.eye,
                                      number_or_0(stance, "eye_right")};
    check(sightline_define_leaning_stance(world, *id, stance->string, &eye, bent.points,
                                          bent.point_count));
    free((void*)bent.points);
  }
}

static void set_volumes(const cJSON* list) {
  static const char* const kinds[] = {"light", "smoke", "hiding", "door", NULL};
  sightline_volume* volumes = allocate(length(list), sizeof *volumes);
  sightline_volume_options* options = allocate(length(list), sizeof *options);
  size_t index = 0, count = 0;
  EACH(entry, list) {
    if (is_cleared[index++] || !cJSON_IsNull(get(entry, "object"))) continue; /* It is a door. */
    options[count] = (sightline_volume_options){
        number_or_0(entry, "density"), cJSON_HasObjectItem(entry, "density"),
        cJSON_HasObjectItem(entry, "see_out"), cJSON_HasObjectItem(entry, "stops_touch")};
    volumes[count++] = (sightline_volume){constant(text(entry, "kind"), kinds),
                                          position(get(entry, "min"), 0),
                                          position(get(entry, "max"), 0),
                                          text(entry, "layer"),
                                          number(entry, "factor"),
                                          number(entry, "reveal")};
  }
  check(sightline_set_volumes_with_options(world, volumes, options, count));
  free(options);
  free(volumes);
}

/* ---- Writing the trace ---- */

static void put_time(cJSON* line, const char* key, int64_t tick) {
  cJSON_AddNumberToObject(line, key, (double)tick / sightline_tick_rate(world));
}
static void put_actor(cJSON* line, const char* key, sightline_actor id) {
  const char* name = sightline_actor_name(world, id);
  cJSON_AddItemToObject(line, key, name != NULL ? cJSON_CreateString(name) : cJSON_CreateNull());
}
static void put_position(cJSON* line, sightline_vec3 at) {
  cJSON_AddItemToObject(line, "at", cJSON_CreateDoubleArray((double[]){at.x, at.y, at.z}, 3));
}
static void put_evidence(cJSON* line, const char* time_key, sightline_evidence evidence) {
  static const char* const senses[] = {
      [SIGHTLINE_SENSE_DAMAGE] = "damage", [SIGHTLINE_SENSE_TOUCH] = "touch",
      [SIGHTLINE_SENSE_SIGHT] = "sight",   [SIGHTLINE_SENSE_HEARING] = "hearing",
      [SIGHTLINE_SENSE_ALERT] = "alert",
  };
  put_position(line, evidence.at);
  put_time(line, time_key, evidence.tick);
  cJSON_AddStringToObject(line, "sense", senses[evidence.sense]);
}

static void put_details(cJSON* line, const sightline_event* event) {
  static const char* const states[] = {"unknown", "forgotten", "suspicious", "lost", "detected"};
  static const char* const whys[] = {
      "",         "still",    "range",  "angle", "occluded", "off_navmesh", "absent",
      "inactive", "too_near", "hidden", "smoke", "faint",    "disabled"};
  switch (event->kind) {
    case SIGHTLINE_EVENT_DAMAGE:
      if (event->hidden) cJSON_AddTrueToObject(line, "hidden");
      break;
    case SIGHTLINE_EVENT_SIGHT:
      cJSON_AddStringToObject(line, "sight", event->sight);
      cJSON_AddBoolToObject(line, "visible", event->visible);
      cJSON_AddNumberToObject(line, "distance", event->distance);
      cJSON_AddNumberToObject(line, "angle", event->angle);
      if (!event->visible) cJSON_AddStringToObject(line, "why", whys[event->why]);
      break;
    case SIGHTLINE_EVENT_HEARD:
      put_position(line, event->evidence.at);
      cJSON_AddNumberToObject(line, "distance", event->distance);
      break;
    case SIGHTLINE_EVENT_TOUCH:
      cJSON_AddBoolToObject(line, "contact", event->contact);
      break;
    case SIGHTLINE_EVENT_ALERT_EXPIRED:
      put_actor(line, "origin", event->origin);
      break;
    case SIGHTLINE_EVENT_ALERT:
      put_actor(line, "from", event->sender);
      put_actor(line, "origin", event->origin);
      put_evidence(line, "observed", event->evidence);
      put_time(line, "expires", event->expires_tick);
      cJSON_AddNumberToObject(line, "hops", event->hops);
      break;
    case SIGHTLINE_EVENT_STATE:
      cJSON_AddStringToObject(line, "from", states[event->from]);
      cJSON_AddStringToObject(line, "to", states[event->to]);
      cJSON_AddNumberToObject(line, "meter", event->meter);
      if (event->evidence.sense == SIGHTLINE_SENSE_NONE) break;
      put_evidence(cJSON_AddObjectToObject(line, "last_known"), "t", event->evidence);
      break;
    default:
      break;
  }
}

static void write_line(FILE* trace, cJSON* line) {
  char* printed = cJSON_PrintUnformatted(line);
  need(printed != NULL && fprintf(trace, "%s\n", printed) > 0, "cannot write the trace");
  cJSON_free(printed);
  cJSON_Delete(line);
}

static void write_events(FILE* trace) {
  static const char* const kinds[] = {
      "", "sight", "heard", "touch", "damage", "alert_expired", "alert", "state", "primary"};
  for (size_t i = 0; i < sightline_event_count(world); ++i) {
    sightline_event event;
    check(sightline_get_event(world, i, &event, sizeof event));
    if (event.kind > SIGHTLINE_EVENT_PRIMARY) continue;
    cJSON* line = cJSON_CreateObject();
    put_time(line, "t", event.tick);
    cJSON_AddStringToObject(line, "event", kinds[event.kind]);
    put_actor(line, "observer", event.observer);
    put_actor(line, "target", event.target);
    put_details(line, &event);
    write_line(trace, line);
  }
}

/* ---- The game loop ---- */

static void move_objects(const cJSON* job, const cJSON* entry) {
  if (!cJSON_HasObjectItem(entry, "moves")) return;
  EACH(row, get(entry, "moves")) {
    const cJSON* object = cJSON_GetArrayItem(get(job, "objects"), (int)nth(row, 0));
    const sightline_vec3 offset = position(row, 1);
    const sightline_vec3 hinge = position(get(object, "hinge"), 0);
    check(sightline_set_object_pose(world, (size_t)nth(row, 0), &offset, nth(row, 4), &hinge));
  }
}

static void set_poses(const cJSON* job, const cJSON* entry) {
  move_objects(job, entry);
  EACH(row, get(entry, "poses")) {
    const sightline_pose pose = {position(row, 1), nth(row, 4), nth(row, 5)};
    check(sightline_set_pose(world, actors[(size_t)nth(row, 0)], &pose));
  }
  if (!cJSON_HasObjectItem(entry, "heads")) return;
  EACH(row, get(entry, "heads")) {
    check(sightline_set_head(world, actors[(size_t)nth(row, 0)], nth(row, 1)));
  }
}

static bool is_due(const cJSON* entry) {
  return entry != NULL && number(entry, "tick") <= (double)sightline_next_tick(world);
}

static void change_actor(const cJSON* change) {
  const char* what = text(change, "change");
  const cJSON* value = get(change, what);
  const sightline_actor id = actor(change, "actor");
  const int index = get(change, "actor")->valueint;
  if (strcmp(what, "present") == 0) is_absent[index] = cJSON_IsFalse(value);
  if (strcmp(what, "disabled") == 0) is_disabled[index] = cJSON_IsTrue(value);
  if (strcmp(what, "stance") == 0) check(sightline_set_stance(world, id, value->valuestring));
  if (strcmp(what, "light") == 0) check(sightline_set_light(world, id, value->valuedouble));
  if (strcmp(what, "team") == 0) check(sightline_set_team(world, id, value->valuestring));
  if (strcmp(what, "forget") != 0) return;
  check(sightline_forget(world, id, cJSON_IsNull(value) ? SIGHTLINE_NOBODY : actor(change, what)));
}

/* Makes the changes that are due, and returns the next. */
static const cJSON* make_changes(const cJSON* job, const cJSON* change) {
  static const char* const attitudes[] = {"friendly", "neutral", "hostile", NULL};
  if (!is_due(change)) return change;
  for (; is_due(change); change = change->next) {
    if (is(change, "change", "volume")) {
      is_cleared[get(change, "volume")->valueint] = cJSON_IsFalse(get(change, "present"));
    } else if (is(change, "change", "attitude")) {
      const cJSON* team = get(change, "teams")->child;
      check(sightline_set_attitude(world, team->valuestring, team->next->valuestring,
                                   constant(text(change, "is"), attitudes)));
    } else {
      change_actor(change);
    }
  }
  /* Only now, since what comes and goes between two ticks never happens. */
  set_volumes(get(job, "volumes"));
  for (size_t i = 0, count = length(get(job, "actors")); i < count; ++i) {
    check(sightline_set_presence(world, actors[i],
                                 is_absent[i]     ? SIGHTLINE_PRESENCE_ABSENT
                                 : is_disabled[i] ? SIGHTLINE_PRESENCE_DISABLED
                                                  : SIGHTLINE_PRESENCE_ACTIVE));
  }
  return change;
}

static void play(const cJSON* job, FILE* trace) {
  const bool poses_by_tick = is(job, "poses", "tick");
  const cJSON* tick = get(job, "ticks")->child;
  const cJSON* door = get(job, "doors")->child;
  const cJSON* noise = get(job, "noises")->child;
  const cJSON* hit = get(job, "damage")->child;
  const cJSON* change = get(job, "changes")->child;
  EACH(frame, get(job, "frames")) {
    const int64_t clock = time_of(frame);
    for (; noise != NULL && time_of(noise) <= clock; noise = noise->next) {
      const sightline_vec3 at = position(get(noise, "at"), 0);
      check(sightline_report_noise_of_kind(world, time_of(noise), actor(noise, "source"),
                                           text(noise, "kind"), number(noise, "loudness"),
                                           cJSON_IsNull(get(noise, "at")) ? NULL : &at));
    }
    for (; hit != NULL && time_of(hit) <= clock; hit = hit->next) {
      check((cJSON_IsTrue(get(hit, "hidden")) ? sightline_report_hidden_damage
                                              : sightline_report_damage)(
          world, time_of(hit), actor(hit, "source"), actor(hit, "victim")));
    }
    if (!poses_by_tick) set_poses(job, frame);

    check(sightline_set_clock(world, clock));
    for (; tick != NULL && sightline_ticks_due(world) > 0; tick = tick->next) {
      for (; is_due(door); door = door->next) {
        check(sightline_set_object_present(world, (size_t)number(door, "object"),
                                           cJSON_IsTrue(get(door, "present"))));
      }
      change = make_changes(job, change);
      if (poses_by_tick) set_poses(job, tick);
      /* One tick at a time in both cases, because a door may move between two. */
      check(poses_by_tick ? sightline_run_tick(world) : sightline_run_frame(world, 1));
      write_events(trace);
    }
  }
}

int main(int argc, char** argv) {
  need(argc == 3, "usage: example_game JOB TRACE");
  cJSON* job = read_job(argv[1]);
  create_world(job);
  const size_t count = length(get(job, "actors"));
  sightline_actor* next = actors = allocate(count, sizeof *actors);
  EACH(entry, get(job, "actors")) add_actor(entry, next++);
  is_absent = allocate(count, sizeof(bool));
  is_disabled = allocate(count, sizeof(bool));
  is_cleared = allocate(length(get(job, "volumes")), sizeof(bool));
  set_volumes(get(job, "volumes"));
  check(sightline_set_seed(world, (uint64_t)number(job, "seed")));

  FILE* trace = fopen(argv[2], "wb");
  need(trace != NULL, "cannot open the trace");
  fputs(
      "{\"format\":\"sightline-game-trace\",\"version\":1,\"reports\":[\"sight\",\"state\","
      "\"last_known\",\"heard\",\"touch\",\"damage\",\"alert\",\"primary\"],"
      "\"supports\":[\"moving_objects\",\"npc_doors\",\"links\",\"thin_smoke\",\"see_out\","
      "\"stops_touch\",\"blocking_bodies\",\"lean\",\"disabled_clues\"]}\n",
      trace);
  play(job, trace);
  cJSON* end = cJSON_CreateObject();
  cJSON_AddStringToObject(end, "event", "end");
  put_time(end, "t", sightline_next_tick(world) - 1);
  write_line(trace, end);
  need(fclose(trace) == 0, "cannot write the trace");

  sightline_destroy_world(world);
  free(actors);
  free(is_absent);
  free(is_disabled);
  free(is_cleared);
  cJSON_Delete(job);
  return 0;
}
