// The part of the C interface that reads formats, which the runtime itself does not know.
#include "loader/navmesh/mset.hpp"
#include "loader/policy/policy_reader.hpp"
#include "loader/yaml/yaml_parser.hpp"
#include "runtime/capi/handles.hpp"

using namespace sightline;

sightline_status sightline_load_policy(const char* text, size_t size, const char* name,
                                       sightline_policy** policy, sightline_error* error) {
  return create(policy, error, [&] {
    const std::string_view bytes(required_array(text, size, "text"), size);
    const auto tree = parse_yaml(std::string(bytes), name != nullptr ? name : "policy");
    return sightline_policy(read_policy(Field(*tree)));
  });
}

sightline_status sightline_load_navmesh(const void* bytes, size_t size, const char* name,
                                        sightline_navmesh** navmesh, sightline_error* error) {
  return create(navmesh, error, [&] {
    const char* first = required_array(static_cast<const char*>(bytes), size, "bytes");
    return sightline_navmesh{std::make_shared<const Navmesh>(
        read_mset({first, size}, name != nullptr ? name : "navmesh"))};
  });
}
