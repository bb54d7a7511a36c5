// What a failed call of karst::io gives is never written out as an empty result.
#include <gtest/gtest.h>

#include <sstream>

#include "karst/io/image.hpp"
#include "karst/io/run.hpp"

namespace karst::io {
namespace {

constexpr const char* first_cause_text = "the first cause";

template <class T>
T failed_value() {
  return *Result<T>(
      Error{"level.json", "", "it is damaged", Blame::input, {ErrorCode::damaged_data, first_cause_text}});
}

void expect_no_output(const Scene& scene, const Outcome& outcome) {
  std::ostringstream out;
  for (const Error& error : {write_json(out, scene, outcome).error(), write_summary(out, scene, outcome).error(),
                             write_svg(out, scene, outcome).error(), draw(scene, outcome).error()})
    EXPECT_EQ(error.cause, first_cause_text);
  EXPECT_EQ(out.str(), "");
}

TEST(FailedFiles, ASceneIsNeitherPlayedNorWritten) {
  auto scene = failed_value<Scene>();
  EXPECT_EQ(apply_steps(scene, 0).error().cause, first_cause_text);
  EXPECT_EQ(run_scene(scene).error().cause, first_cause_text);
  EXPECT_EQ(check_picture(scene).error().cause, first_cause_text);
  expect_no_output(scene, {});
}

TEST(FailedFiles, AnOutcomeIsNotWrittenAsARunWithNoActors) { expect_no_output({}, failed_value<Outcome>()); }

TEST(FailedFiles, AnImageNamesItsCause) {
  std::ostringstream out;
  EXPECT_EQ(write_png(out, failed_value<Image>()).error().cause, first_cause_text);
}

}  // namespace
}  // namespace karst::io
