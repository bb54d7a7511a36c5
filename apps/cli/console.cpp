#include "console.hpp"

#include <cstdio>
#include <memory>

#include "karst/io/paths.hpp"

#ifdef _WIN32
#include <io.h>
#include <windows.h>
// This needs windows.h first.
#include <shellapi.h>
#else
#include <unistd.h>
#endif

namespace karst::cli {

#ifdef _WIN32

std::vector<std::string> utf8_arguments(int /*argc*/, char** /*argv*/) {
  int count = 0;
  const std::unique_ptr<wchar_t*[], decltype(&LocalFree)> wide(CommandLineToArgvW(GetCommandLineW(), &count),
                                                               LocalFree);
  if (!wide) throw std::bad_alloc();
  std::vector<std::string> arguments;
  for (int i = 1; i < count; ++i) arguments.push_back(io::to_utf8(wide[i]));
  return arguments;
}

bool standard_error_is_terminal() { return _isatty(_fileno(stderr)) != 0; }

static unsigned swap_code_page(unsigned page) {
  const unsigned old = GetConsoleOutputCP();
  SetConsoleOutputCP(page);
  return old;
}

#else

std::vector<std::string> utf8_arguments(int argc, char** argv) { return {argv + (argc > 0 ? 1 : 0), argv + argc}; }

bool standard_error_is_terminal() { return isatty(STDERR_FILENO) != 0; }

static unsigned swap_code_page(unsigned page) { return page; }

#endif

constexpr unsigned utf8_code_page = 65001;

Utf8Console::Utf8Console() : old_code_page_(swap_code_page(utf8_code_page)) {}

Utf8Console::~Utf8Console() {
  std::fflush(nullptr);
  swap_code_page(old_code_page_);
}

}  // namespace karst::cli
