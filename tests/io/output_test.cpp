#include "karst/io/output.hpp"

#include <gtest/gtest.h>

#include <fstream>
#include <random>
#include <sstream>

#include "files/input_file.hpp"
#include "karst/brush.hpp"
#include "karst/io/image.hpp"
#include "karst/io/run.hpp"
#include "karst/io/terrain_file.hpp"

namespace karst::io {
namespace {

namespace fs = std::filesystem;

class OutputFiles : public testing::Test {
 protected:
  OutputFiles() {
    fs::create_directory(folder);
    std::ofstream(old_file) << "old";
  }
  ~OutputFiles() override {
    std::error_code ignored;
    fs::remove_all(folder, ignored);
  }

  [[nodiscard]] std::ptrdiff_t file_count() const { return std::distance(fs::directory_iterator(folder), {}); }

  static Status write_new(std::ostream& out) {
    out << "new" << std::flush;
    return {};
  }

  const fs::path folder = fs::temp_directory_path() / ("karst-test-" + std::to_string(std::random_device()()));
  const fs::path old_file = folder / "old";
};

TEST_F(OutputFiles, AFailedWriterUndoesTheOthers) {
  const auto refuse = [](std::ostream& /*out*/) { return Status(Error{"x", "", "refused"}); };
  const std::vector<Output> outputs{{old_file, write_new}, {folder / "second", refuse}};
  EXPECT_EQ(write_outputs(outputs).error().message(), "x: refused");
  EXPECT_EQ(read_file(old_file), "old");
  EXPECT_EQ(file_count(), 1);
}

TEST_F(OutputFiles, AFailedRenameUndoesTheEarlierOnes) {
  const auto obstruct = [&](std::ostream& out) {
    fs::create_directory(folder / "last");
    return write_new(out);
  };
  const std::vector<Output> outputs{{old_file, write_new}, {folder / "fresh", write_new}, {folder / "last", obstruct}};
  EXPECT_EQ(write_outputs(outputs).error().file, to_utf8(folder / "last"));
  EXPECT_EQ(read_file(old_file), "old");
  EXPECT_FALSE(fs::exists(folder / "fresh"));
  EXPECT_EQ(file_count(), 2);
}

TEST_F(OutputFiles, ASavedTerrainThatRepeatsANameGetsDistinctKeys) {
  Terrain terrain;
  ASSERT_TRUE(terrain.fill(rect({}, {2_px, 3_px}), *terrain.add_material({"soil"})));
  ASSERT_TRUE(save_terrain(old_file, terrain));
  std::ostringstream json;
  ASSERT_TRUE(write_json(json, *load_scene(old_file), {}));
  EXPECT_NE(json.str().find(R"("area":{"soil":0,"soil#2":6})"), std::string::npos) << json.str();
}

TEST_F(OutputFiles, AnImageComesBackFromItsFile) {
  const Image image{2, 1, {1, 2, 3, 4, 250, 251, 252, 0}};
  const std::vector<Output> outputs{{old_file, [&](std::ostream& out) { return write_png(out, image); }}};
  ASSERT_TRUE(write_outputs(outputs));
  EXPECT_EQ((*load_png(old_file)).rgba, image.rgba);

  std::ostringstream out;
  EXPECT_FALSE(write_png(out, {2, 2, image.rgba}));
}

}  // namespace
}  // namespace karst::io
