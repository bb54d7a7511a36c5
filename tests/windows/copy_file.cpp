// `copy_file FROM TO`, through the very code by which the karst program takes its arguments and reads and writes files.
// The rest of that program needs libraries that MinGW lacks.
#include <iostream>

#include "cli/console.hpp"
#include "cli/outputs.hpp"
#include "files/failure.hpp"
#include "files/input_file.hpp"

int main(int argc, char** argv) {
  using namespace karst;
  const cli::Utf8Console console;
  const io::Status copied = io::guarded("", [&] {
    const std::vector<std::string> names = cli::utf8_arguments(argc, argv);
    const std::string bytes = io::read_file(io::from_utf8(names.at(0)));
    io::take(cli::check_apart(io::from_utf8(names.at(0)), names.at(1)));
    cli::Outputs outputs;
    outputs.add(names.at(1), [&](std::ostream& out) {
      out << bytes;
      return io::Status();
    });
    io::take(outputs.check());
    io::take(outputs.write());
  });
  if (!copied) std::cerr << copied.error().message() << "\n";
  return copied ? 0 : 2;
}
