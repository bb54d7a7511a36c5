#include "karst/io/output.hpp"

#include <list>
#include <ostream>
#include <random>
#include <vector>

#include "failure.hpp"
#include "file_stream.hpp"
#include "input_file.hpp"

namespace karst::io {
namespace {

namespace fs = std::filesystem;

/// Where an output really goes.
struct Destination {
  enum Kind : std::uint8_t { file, stream, standard_output };

  Kind kind = file;
  fs::path path;
  Where where;

  void require(std::error_code code) const {
    if (!code) return;
    if (code == std::errc::no_such_file_or_directory) where.fail("cannot be written: its folder does not exist");
    const bool bad_path = code == std::errc::permission_denied || code == std::errc::not_a_directory ||
                          code == std::errc::read_only_file_system || code == std::errc::filename_too_long ||
                          code == std::errc::too_many_symbolic_link_levels;
    where.fail("cannot be written: " + code.message(), bad_path ? Blame::input : Blame::system);
  }
};

/// Follows links, also one whose target does not exist yet. The system has already ruled out a loop.
fs::path follow_links(fs::path path) {
  while (fs::is_symlink(path)) path = path.parent_path() / fs::read_symlink(path);
  return path;
}

Destination locate(const fs::path& path) {
  if (is_standard_output(path)) return {Destination::standard_output, "-", {"standard output", ""}};
  Destination to{Destination::stream, path, {to_utf8(path), ""}};
  if (path.empty()) to.where.fail("the name of an output file is empty");
  if (is_windows_device(path)) return to;
  std::error_code code;
  const fs::file_status status = fs::status(path, code);
  if (status.type() != fs::file_type::not_found) to.require(code);
  if (fs::is_directory(status) || !path.has_filename()) to.where.fail("cannot be written: it is a directory");
  // A descriptor of ours may lead to a plain file, but whoever opened it would not see a replacement.
  if (fs::is_other(status) || path == "/dev/stderr" || path.parent_path() == "/dev/fd") return to;

  const fs::path target = fs::absolute(follow_links(path));
  to.kind = Destination::file;
  to.path = fs::canonical(target.parent_path(), code) / target.filename();
  to.require(code);
  // A rename would replace a read-only file without asking.
  if (fs::exists(status)) to.require(FileStream(to.path, FileStream::append).error());
  return to;
}

std::vector<Destination> locate_all(std::span<const Output> outputs) {
  std::vector<Destination> all;
  for (const Output& output : outputs) {
    Destination to = locate(output.path);
    for (const Destination& other : all) {
      if (to.kind != Destination::stream && other.path == to.path) to.where.fail("is given for more than one output");
    }
    all.push_back(std::move(to));
  }
  return all;
}

void produce(const Output& output, FileStream& file, const Destination& to) {
  to.require(file.error());
  std::ostream stream(&file);
  take(output.write(stream));
  file.finish();
  to.require(file.error());
}

/// An unused name beside a file, for as long as the object lives. Whatever bears it then is removed.
class Sibling {
 public:
  explicit Sibling(const fs::path& file) {
    std::random_device random;
    path_ = file.parent_path() / (".karst-" + std::to_string(random()) + "-" + std::to_string(random()));
  }
  Sibling(const Sibling&) = delete;
  Sibling& operator=(const Sibling&) = delete;
  ~Sibling() {
    std::error_code ignored;
    fs::remove(path_, ignored);
  }

  [[nodiscard]] const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

/// A file's new contents, complete on the disk, and the way back to its old ones.
class Replacement {
 public:
  Replacement(const Output& output, const Destination& to) : to_(to), new_(to.path), old_(to.path) {
    FileStream file(new_.path(), FileStream::create_new);
    std::error_code ignored;  // Some file systems keep no permissions.
    const fs::file_status old = fs::status(to.path, ignored);
    existed_ = fs::exists(old);
    if (existed_) fs::permissions(new_.path(), old.permissions(), ignored);
    produce(output, file, to);
  }

  void keep_old() const {
    if (!existed_) return;
    std::error_code code;
    fs::create_hard_link(to_.path, old_.path(), code);
    if (code) fs::copy_file(to_.path, old_.path(), code);
    to_.require(code);
  }

  void commit() {
    std::error_code code;
    fs::rename(new_.path(), to_.path, code);
    to_.require(code);
    committed_ = true;
    sync_folder(to_.path.parent_path());
  }

  void undo() const {
    std::error_code ignored;
    if (committed_ && existed_) fs::rename(old_.path(), to_.path, ignored);
    if (committed_ && !existed_) fs::remove(to_.path, ignored);
  }

 private:
  const Destination& to_;
  Sibling new_;
  Sibling old_;
  bool existed_ = false;
  bool committed_ = false;
};

void commit_all(std::list<Replacement>& replacements) {
  for (const Replacement& replacement : replacements) {
    if (&replacement != &replacements.back()) replacement.keep_old();  // Nothing can fail after the last.
  }
  try {
    for (Replacement& replacement : replacements) replacement.commit();
  } catch (const Failure&) {
    for (const Replacement& replacement : replacements) replacement.undo();
    throw;
  }
}

}  // namespace

bool is_standard_output(const fs::path& path) {
  return path == "-" || path == "/dev/stdout" || path == "/dev/fd/1" || path == "/proc/self/fd/1";
}

Status check_outputs(std::span<const Output> outputs) {
  return guarded("", [&] {
    for (const Destination& to : locate_all(outputs)) {
      if (to.kind != Destination::file) continue;
      const Sibling trial(to.path);
      to.require(FileStream(trial.path(), FileStream::create_new).error());
    }
  });
}

Status write_outputs(std::span<const Output> outputs) {
  return guarded("", [&] {
    const std::vector<Destination> destinations = locate_all(outputs);
    std::list<Replacement> replacements;
    // Standard output comes last, so that a failed run has most likely printed nothing.
    for (const Destination::Kind kind : {Destination::file, Destination::stream, Destination::standard_output}) {
      for (std::size_t i = 0; i < outputs.size(); ++i) {
        const Destination& to = destinations[i];
        if (to.kind != kind) continue;
        if (kind == Destination::file) {
          replacements.emplace_back(outputs[i], to);
        } else {
          FileStream file = kind == Destination::stream ? FileStream(to.path, FileStream::append) : FileStream();
          produce(outputs[i], file, to);
        }
      }
    }
    commit_all(replacements);
  });
}

}  // namespace karst::io
