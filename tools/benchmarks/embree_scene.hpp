// Embree on one thread with its default settings, as the peers use it.
#pragma once

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <array>
#include <cstring>
#include <stdexcept>
#include <vector>

namespace sightline {

struct FloatPoint {
  float x, y, z;
};

struct FloatMesh {
  std::vector<FloatPoint> vertices;
  std::vector<std::array<unsigned, 3>> faces;
};

class EmbreeScene {
 public:
  explicit EmbreeScene(const FloatMesh& mesh)
      : device_(rtcNewDevice("threads=1")), scene_(rtcNewScene(device_)) {
    RTCGeometry geometry = rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_TRIANGLE);
    fill(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, mesh.vertices);
    fill(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, mesh.faces);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene_, geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(scene_);
    if (rtcGetDeviceError(device_) != RTC_ERROR_NONE) throw std::runtime_error("Embree failed");
  }
  EmbreeScene(const EmbreeScene&) = delete;
  EmbreeScene& operator=(const EmbreeScene&) = delete;
  ~EmbreeScene() {
    rtcReleaseScene(scene_);
    rtcReleaseDevice(device_);
  }

  bool blocked(FloatPoint from, FloatPoint to) const {
    RTCRay ray{from.x, from.y, from.z, 0, to.x - from.x, to.y - from.y, to.z - from.z, 0,
               1,      ~0U,    0,      0};
#if RTC_VERSION_MAJOR >= 4
    rtcOccluded1(scene_, &ray);
#else
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcOccluded1(scene_, &context, &ray);
#endif
    return ray.tfar < 0;
  }

 private:
  template <class Item>
  static void fill(RTCGeometry geometry, RTCBufferType type, RTCFormat format,
                   const std::vector<Item>& items) {
    std::memcpy(rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(Item), items.size()),
                items.data(), items.size() * sizeof(Item));
  }

  RTCDevice device_;
  RTCScene scene_;
};

}  // namespace sightline
