/* How the example game reads its job, and gives up. None of this is about embedding. */
#pragma once

#include <cjson/cJSON.h>
#include <sightline/sightline.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* NOLINTNEXTLINE(bugprone-macro-parentheses): `item` is declared here. */
#define EACH(item, list) for (const cJSON* item = (list)->child; item != NULL; item = item->next)

static inline void need(bool condition, const char* complaint) {
  if (condition) return;
  fprintf(stderr, "example_game: %s\n", complaint);
  exit(EXIT_FAILURE); /* NOLINT(concurrency-mt-unsafe): there is one thread. */
}

static inline void* allocate(size_t count, size_t size) {
  void* memory = calloc(count + 1, size);
  need(memory != NULL, "out of memory");
  return memory;
}

static inline const cJSON* get(const cJSON* object, const char* key) {
  const cJSON* value = cJSON_GetObjectItemCaseSensitive(object, key);
  need(value != NULL, "the job lacks a key");
  return value;
}
static inline const char* text(const cJSON* object, const char* key) {
  return cJSON_GetStringValue(get(object, key));
}
static inline double number(const cJSON* object, const char* key) {
  return get(object, key)->valuedouble;
}
static inline double nth(const cJSON* list, int index) {
  return cJSON_GetNumberValue(cJSON_GetArrayItem(list, index));
}
static inline size_t length(const cJSON* list) {
  return (size_t)cJSON_GetArraySize(list);
}
static inline sightline_vec3 position(const cJSON* list, int first) {
  return (sightline_vec3){nth(list, first), nth(list, first + 1), nth(list, first + 2)};
}
static inline int64_t time_of(const cJSON* entry) {
  return (int64_t)(number(entry, "t") * 1e9 + 0.5); /* NOLINT(bugprone-incorrect-roundings) */
}
static inline bool is(const cJSON* object, const char* key, const char* word) {
  return strcmp(text(object, key), word) == 0;
}
/* The place of a word in a list that ends with NULL. */
static inline int32_t constant(const char* word, const char* const* words) {
  int32_t index = 0;
  while (words[index] != NULL && strcmp(words[index], word) != 0) ++index;
  return index;
}

static inline cJSON* read_job(const char* path) {
  FILE* file = fopen(path, "rb");
  need(file != NULL && fseek(file, 0, SEEK_END) == 0, "cannot open the job");
  const size_t size = (size_t)ftell(file);
  char* bytes = allocate(size, 1);
  need(fseek(file, 0, SEEK_SET) == 0 && fread(bytes, 1, size, file) == size, "cannot read the job");
  fclose(file);
  cJSON* job = cJSON_Parse(bytes);
  need(job != NULL, "the job is not JSON");
  free(bytes);
  return job;
}
