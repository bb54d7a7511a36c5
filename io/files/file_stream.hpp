// An output stream that can do what std::ofstream cannot: refuse an existing file, reach the disk, and say why not.
#pragma once

#include <cstdio>
#include <filesystem>
#include <streambuf>
#include <system_error>

namespace karst::io {

class FileStream final : public std::streambuf {
 public:
  enum Mode : bool { create_new, append };

  /// Standard output, in binary. It is flushed but never closed.
  FileStream();
  FileStream(const std::filesystem::path& path, Mode mode);
  FileStream(const FileStream&) = delete;
  FileStream& operator=(const FileStream&) = delete;
  ~FileStream() override;

  /// The first error in opening, writing or finishing.
  [[nodiscard]] std::error_code error() const { return error_; }
  /// Flushes and closes. A new file is on the disk when this returns.
  void finish();

 private:
  std::streamsize xsputn(const char* bytes, std::streamsize count) override;
  int_type overflow(int_type byte) override;
  void note(bool succeeded);

  std::FILE* file_;
  Mode mode_ = append;
  std::error_code error_;
};

/// Whether the path is one of Windows's devices, such as NUL, which std::filesystem does not tell from files.
bool is_windows_device(const std::filesystem::path& path);

/// Makes the renames in a folder survive a power cut, where the system can.
void sync_folder(const std::filesystem::path& folder);

}  // namespace karst::io
