// The first bytes of files that people take for meshes and navmeshes, so that refusals name them.
#pragma once

#include <array>
#include <string_view>

namespace sightline::inline loader {

struct Signature {
  std::string_view start;
  std::string_view format;
  std::string_view instead_of_mesh = "export the level as glTF or OBJ";
  std::string_view instead_of_navmesh = "`sightline bake` makes one from the level's mesh";
};

inline const Signature* find_signature(std::string_view bytes) {
  constexpr std::string_view as_navmesh = "give it as the level's 'navmesh'";
  static constexpr std::array<Signature, 22> signatures{{
      {"version https://git-lfs", "a Git LFS pointer", "run `git lfs pull`", "run `git lfs pull`"},
      {"PK\x03\x04", "a ZIP archive", "unpack it", "unpack it"},
      {"\x1f\x8b", "a gzip archive", "unpack it", "unpack it"},
      {"TESM", "a Detour navmesh", as_navmesh},
      {"TEST\x01", "a Detour tile cache"},
      {"glTF", "a glTF mesh"},
      {"Kaydara FBX", "an FBX file"},
      {"; FBX", "an FBX file"},
      {"BLENDER", "a Blender project"},
      {"PXR-USDC", "a USD file"},
      {"#usda", "a USD file"},
      {"ply\n", "a PLY file"},
      {"ply\r", "a PLY file"},
      {"solid ", "an STL file"},
      {"<?xml", "an XML file such as COLLADA"},
      {"\xc1\x83\x2a\x9e", "an Unreal asset"},
      {"UnityFS", "a Unity bundle"},
      {"%YAML 1.1", "a Unity asset"},
      {"[gd_", "a Godot resource"},
      {"RSRC", "a Godot resource"},
      {"VBSP", "a Source map"},
      {"\xce\xfa\xed\xfe", "a Source navigation mesh"},
  }};
  for (const Signature& signature : signatures) {
    if (bytes.starts_with(signature.start)) return &signature;
  }
  return nullptr;
}

}  // namespace sightline::inline loader
