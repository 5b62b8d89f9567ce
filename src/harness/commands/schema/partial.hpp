// A file that extends another, or is shared, need not state all that a whole one must.
#pragma once

#include "harness/commands/schema/shapes.hpp"

namespace sightline::inline cmd_schema::schema {

// The record as it is; or, if it has `extends` or `shared`, with no key required outside a list,
// and with `none` for a map or a list.
Shape whole_or_partial(const Shape& whole);

// Adds the definitions that such a shape names.
void add_partial_definitions(Properties& definitions);

}  // namespace sightline::inline cmd_schema::schema
