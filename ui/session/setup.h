#pragma once

#include "core/backends/backends.h"
#include "core/engine/engine.h"
#include "core/engine/movie_cache.h"
#include "core/input/movie.h"

namespace framepeak {

/// What is analysed, where and how. Work takes a copy along, so that later changes in the window cannot reach it.
struct Setup {
  const Backends* backends = nullptr;
  DeviceInfo device;
  std::shared_ptr<const Movie> movie;
  std::shared_ptr<MovieCache> cache;  ///< Of that movie.
  Settings settings;                  ///< Fitted to the movie.
};

}  // namespace framepeak
