#include "file_stream.hpp"

#include <fcntl.h>

#include <cerrno>
#include <utility>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace karst::io {
namespace {

#ifdef _WIN32
std::FILE* open_file(const std::filesystem::path& path, bool fresh) {
  return _wfopen(path.c_str(), fresh ? L"wbx" : L"ab");
}
bool sync_file(std::FILE* file) { return _commit(_fileno(file)) == 0; }
std::FILE* binary_stdout() {
  _setmode(_fileno(stdout), _O_BINARY);
  return stdout;
}
#else
std::FILE* open_file(const std::filesystem::path& path, bool fresh) {
  return std::fopen(path.c_str(), fresh ? "wbx" : "ab");
}
/// EINVAL comes from file systems that have nothing to flush.
bool sync_file(std::FILE* file) { return fsync(fileno(file)) == 0 || errno == EINVAL; }
std::FILE* binary_stdout() { return stdout; }
#endif

}  // namespace

FileStream::FileStream() : file_(binary_stdout()) {}

FileStream::FileStream(const std::filesystem::path& path, Mode mode)
    : file_(open_file(path, mode == create_new)), mode_(mode) {
  note(file_ != nullptr);
}

FileStream::~FileStream() {
  if (file_ && file_ != stdout) std::fclose(file_);
}

void FileStream::finish() {
  if (!error_) note(std::fflush(file_) == 0);
  if (!error_ && mode_ == create_new) note(sync_file(file_));
  if (!error_ && file_ != stdout) note(std::fclose(std::exchange(file_, nullptr)) == 0);
}

std::streamsize FileStream::xsputn(const char* bytes, std::streamsize count) {
  if (!error_) note(std::fwrite(bytes, 1, count, file_) == static_cast<std::size_t>(count));
  return error_ ? 0 : count;
}

FileStream::int_type FileStream::overflow(int_type byte) {
  const char c = traits_type::to_char_type(byte);
  return byte == traits_type::eof() || xsputn(&c, 1) == 1 ? traits_type::not_eof(byte) : traits_type::eof();
}

void FileStream::note(bool succeeded) {
  if (!succeeded) error_ = {errno != 0 ? errno : EIO, std::generic_category()};
}

void sync_folder([[maybe_unused]] const std::filesystem::path& folder) {
#ifndef _WIN32
  const int descriptor = open(folder.c_str(), O_RDONLY);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
#endif
}

}  // namespace karst::io
