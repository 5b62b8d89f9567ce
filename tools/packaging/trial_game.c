/* The example game, for trying an archive. It also takes a list of jobs, and it crashes or hangs on
 * the scenarios that are named so. */
#include <unistd.h>

#define main play_one_job /* NOLINT(readability-identifier-naming) */
#include "../examples/game.c"
#undef main

/* It keeps making a file, which shows whether it outlives Sightline. */
static void hang(void) {
  for (int tenths = 0; tenths < 3000; ++tenths) {
    FILE* sign = fopen("alive", "wb");
    if (sign != NULL) fclose(sign);
    usleep(100000);
  }
}

static void play_or_break(char* job_path, char* trace_path) {
  cJSON* job = read_job(job_path);
  if (strstr(text(job, "scenario"), "crash") != NULL) _exit(7);
  if (strstr(text(job, "scenario"), "hang") != NULL) hang();
  cJSON_Delete(job);
  world = NULL;
  play_one_job(3, (char*[]){NULL, job_path, trace_path});
}

int main(int argc, char** argv) {
  if (argc == 3) {
    play_or_break(argv[1], argv[2]);
    return 0;
  }
  FILE* list = argc == 2 ? fopen(argv[1], "rb") : NULL;
  need(list != NULL, "usage: trial_game JOB TRACE, or trial_game JOBS");
  for (char line[4096]; fgets(line, sizeof line, list) != NULL;) {
    cJSON* paths = cJSON_Parse(line);
    play_or_break(get(paths, "job")->valuestring, get(paths, "trace")->valuestring);
    cJSON_Delete(paths);
  }
  return fclose(list);
}
