// The subcommands, apart from the parsing of their arguments. Paths are in UTF-8, and an empty one stands for an output
// not asked for.
#pragma once

#include <string>

#include "karst/io/error.hpp"
#include "karst/io/paths.hpp"
#include "sandbox/play.hpp"

namespace karst::cli {

struct RunArguments {
  std::string file;
  std::string json;
  std::string png;
  std::string svg;
  std::string save;
  double scale = 1;
  int threads = 1;
};

struct ClipArguments {
  std::string file;
  std::string json;
  std::string svg;
};

struct DiffArguments {
  std::string first;
  std::string second;
};

io::Status run(const RunArguments& arguments);
io::Status clip(const ClipArguments& arguments);
io::Status play(const sandbox::PlayOptions& options);
/// `karst diff`.
io::Result<bool> same_ground(const DiffArguments& arguments);

}  // namespace karst::cli
