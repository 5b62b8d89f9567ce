// Where exceptions turn into the statuses and messages of the C interface.
#pragma once

#include <algorithm>
#include <cstring>
#include <memory>
#include <stdexcept>
#include <string>

#include "sightline/sightline.h"

namespace sightline::inline capi {

// Thrown before anything has changed.
class Refusal : public std::runtime_error {
 public:
  explicit Refusal(const std::string& cause, sightline_status status = SIGHTLINE_BAD_ARGUMENT)
      : std::runtime_error(cause), status_(status) {}

  sightline_status status() const { return status_; }

 private:
  sightline_status status_;
};

// Call while handling an exception. `error` may be null.
sightline_status status_of_exception(sightline_error* error) noexcept;

[[noreturn]] void refuse_null(const char* name);

template <class Value>
Value& required(Value* pointer, const char* name) {
  if (pointer == nullptr) refuse_null(name);
  return *pointer;
}

template <class Item>
const Item* required_array(const Item* items, std::size_t count, const char* name) {
  if (items == nullptr && count > 0) refuse_null(name);
  return items;
}

// The caller's struct may be of a later release than ours.
template <class Value>
void copy_out(const Value& value, Value* place, std::size_t size) {
  auto* bytes = reinterpret_cast<char*>(&required(place, "the place for the result"));
  if (size < sizeof value) throw Refusal("size must be the size of the result's struct");
  std::memcpy(bytes, &value, sizeof value);
  std::memset(bytes + sizeof value, 0, size - sizeof value);
}

// Hands the caller a new handle, whose value `make` returns.
template <class Handle, class Make>
sightline_status create(Handle** handle, sightline_error* error, const Make& make) noexcept {
  try {
    required(handle, "the place for the new handle") = nullptr;
    *handle = new Handle(make());
    if (error != nullptr) error->message[0] = '\0';
    return SIGHTLINE_OK;
  } catch (...) {
    return status_of_exception(error);
  }
}

}  // namespace sightline::inline capi
