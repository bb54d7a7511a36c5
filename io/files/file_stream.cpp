#include "file_stream.hpp"

#include <fcntl.h>

#include <cerrno>
#include <cwchar>
#include <utility>

#ifdef _WIN32
#include <io.h>
#include <sys/stat.h>
#else
#include <unistd.h>
#endif

namespace karst::io {
namespace {

#ifdef _WIN32
/// The C library that MinGW links has no "x" mode.
std::FILE* open_file(const std::filesystem::path& path, bool fresh) {
  const int flags = _O_WRONLY | _O_BINARY | _O_CREAT | (fresh ? _O_EXCL : _O_APPEND);
  const int descriptor = _wopen(path.c_str(), flags, _S_IREAD | _S_IWRITE);
  std::FILE* file = descriptor < 0 ? nullptr : _fdopen(descriptor, fresh ? "wb" : "ab");
  if (!file && descriptor >= 0) _close(descriptor);
  return file;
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
bool sync_descriptor(int descriptor) {
#ifdef F_FULLFSYNC
  // On macOS, fsync leaves the data in the drive's cache. Network file systems offer nothing more.
  if (fcntl(descriptor, F_FULLFSYNC) == 0) return true;
  if (errno != ENOTSUP && errno != ENOTTY && errno != EINVAL) return false;
#endif
  // EINVAL comes from file systems that have nothing to flush.
  return fsync(descriptor) == 0 || errno == EINVAL;
}
bool sync_file(std::FILE* file) { return sync_descriptor(fileno(file)); }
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

bool is_windows_device([[maybe_unused]] const std::filesystem::path& path) {
#ifdef _WIN32
  return _wcsicmp(path.c_str(), L"NUL") == 0 || _wcsicmp(path.c_str(), L"CON") == 0;
#else
  return false;
#endif
}

void sync_folder([[maybe_unused]] const std::filesystem::path& folder) {
#ifndef _WIN32
  const int descriptor = open(folder.c_str(), O_RDONLY);
  if (descriptor < 0) return;
  sync_descriptor(descriptor);
  close(descriptor);
#endif
}

}  // namespace karst::io
