#include "outputs.hpp"

#include <algorithm>

#include "karst/io/paths.hpp"

namespace karst::cli {

void Outputs::add(const std::string& path, Write write) {
  if (!path.empty()) outputs_.push_back({io::from_utf8(path), std::move(write)});
}

void Outputs::add_summary(Write write) {
  const auto prints = [](const io::Output& output) { return io::is_standard_output(output.path); };
  if (std::none_of(outputs_.begin(), outputs_.end(), prints)) add("-", std::move(write));
}

io::Status check_apart(const std::filesystem::path& input, const std::string& output) {
  std::error_code ignored;
  if (output == "-" || !std::filesystem::equivalent(input, io::from_utf8(output), ignored)) return {};
  return io::Error{output, "", "is also an input, and would be overwritten; give the output another name"};
}

}  // namespace karst::cli
