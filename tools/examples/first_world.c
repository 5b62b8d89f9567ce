/* A thief walks towards a guard who sees 10 m. */
#include <sightline/sightline.h>
#include <stdio.h>
#include <string.h>

int main(void) {
  const char* text = "archetypes: {guard: {sight: {main: {range: 10, fov: 90}}}}";
  sightline_policy* policy;
  sightline_world* world;
  sightline_error error;
  if (sightline_load_policy(text, strlen(text), "guard.yaml", &policy, &error) ||
      sightline_create_world(policy, NULL, NULL, &world, &error)) {
    fprintf(stderr, "%s\n", error.message);
    return 1;
  }
  sightline_destroy_policy(policy);

  sightline_actor guard, thief;
  sightline_pose pose = {{0, 0, 0}, 0, 0};
  sightline_add_actor(world, "guard", "guard", NULL, NULL, &pose, &guard);
  sightline_add_actor(world, "thief", NULL, NULL, NULL, &pose, &thief);

  for (int frame = 0; frame <= 180; ++frame) {
    pose.feet.x = 12 - frame / 60.0;
    sightline_set_pose(world, thief, &pose);
    sightline_set_clock(world, frame * SIGHTLINE_SECOND / 60);
    sightline_run_frame(world, 8); /* After a stall, catch up by at most 8 ticks a frame. */

    sightline_event event;
    for (size_t i = 0; i < sightline_event_count(world); ++i) {
      sightline_get_event(world, i, &event, sizeof event);
      if (event.kind == SIGHTLINE_EVENT_STATE && event.to == SIGHTLINE_STATE_DETECTED) {
        printf("detected at x = %g on tick %d\n", event.evidence.at.x, (int)event.tick);
      }
    }
  }
  sightline_destroy_world(world);
  return 0;
}
