#include "runtime/capi/boundary.hpp"

#include <algorithm>
#include <new>
#include <string_view>

#include "runtime/snapshot/snapshot.hpp"

namespace sightline::inline capi {
namespace {

// Allocates nothing, and never cuts a letter in two.
void set_message(sightline_error* error, std::string_view text) {
  if (error == nullptr) return;
  std::size_t size = std::min(text.size(), sizeof error->message - 1);
  while (size > 0 && size < text.size() && (text[size] & 0xc0) == 0x80) --size;
  error->message[text.copy(error->message, size)] = '\0';
}

}  // namespace

sightline_status status_of_exception(sightline_error* error) noexcept {
  const auto fail = [&](sightline_status status, std::string_view cause) {
    set_message(error, cause);
    return status;
  };
  try {
    throw;
  } catch (const Refusal& refusal) {
    return fail(refusal.status(), refusal.what());
  } catch (const SnapshotMismatch& mismatch) {
    return fail(SIGHTLINE_MISMATCH, mismatch.what());
  } catch (const InputError& fault) {
    return fail(SIGHTLINE_BAD_DATA, fault.what());
  } catch (const std::bad_alloc&) {
    return fail(SIGHTLINE_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& other) {
    return fail(SIGHTLINE_BROKEN, other.what());
  } catch (...) {
    return fail(SIGHTLINE_BROKEN, "an unknown exception was thrown");
  }
}

void refuse_null(const char* name) {
  throw Refusal(std::string(name) + " is NULL");
}

}  // namespace sightline::inline capi
