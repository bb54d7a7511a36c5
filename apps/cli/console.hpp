// What differs between systems at the command line. The rest of the program sees UTF-8 alone.
#pragma once

#include <string>
#include <vector>

namespace karst::cli {

/// The arguments after the program's name. On Windows they come from the wide command line, since `argv` has lost
/// every character that the local code page lacks.
std::vector<std::string> utf8_arguments(int argc, char** argv);

bool standard_error_is_terminal();

/// While it lives, a Windows console shows the program's output as UTF-8.
class Utf8Console {
 public:
  Utf8Console();
  Utf8Console(const Utf8Console&) = delete;
  Utf8Console& operator=(const Utf8Console&) = delete;
  ~Utf8Console();

 private:
  unsigned old_code_page_;
};

}  // namespace karst::cli
