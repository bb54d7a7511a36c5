// The sandbox's one entry point.
#pragma once

#include <string>

#include "karst/io/error.hpp"

namespace karst::sandbox {

/// Paths are in UTF-8. An empty string stands for something not asked for.
struct PlayOptions {
  std::string file;
  std::string game;
  std::string png;
  std::string status;
  /// Negative: until the player quits.
  int frames = -1;
  bool demo = false;
};

io::Status play(const PlayOptions& options);

}  // namespace karst::sandbox
