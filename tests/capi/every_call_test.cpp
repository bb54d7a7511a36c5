// The rules of c/base.h, held against every function that the headers declare.
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <sstream>
#include <string>

#include "capi/calls.hpp"

namespace karst::test {
namespace {

struct Parameter {
  std::string type;  ///< Its first word but `const`.
  std::string name;
};
using Declarations = std::map<std::string, std::vector<Parameter>, std::less<>>;

std::vector<Parameter> parse_parameters(std::string list) {
  if (const std::size_t start = list.find("void (*use)"); start != std::string::npos)
    list.replace(start, list.find("),", start) + 1 - start, "callback use");
  std::vector<Parameter> parameters;
  std::istringstream all(list);
  for (std::string text; std::getline(all, text, ',');) {
    Parameter& parameter = parameters.emplace_back();
    std::istringstream words(text);
    while (words >> parameter.type && parameter.type == "const") {
    }
    parameter.name = text.substr(text.rfind(' ') + 1);
  }
  return parameters;
}

const Declarations& declarations() {
  static const Declarations all = [] {
    Declarations found;
    for (const auto& header : std::filesystem::directory_iterator(KARST_SOURCE_DIR "/include/karst/c")) {
      std::ifstream file(header.path());
      for (std::string text; std::getline(file, text, ';');) {
        const std::string_view start = "\nkarst_status ";
        const std::size_t at = text.find(start);
        if (at == std::string::npos) continue;
        text.erase(0, at + start.size());
        const std::size_t open = text.find('(');
        found[text.substr(0, open)] = parse_parameters(text.substr(open + 1, text.size() - open - 2));
      }
    }
    return found;
  }();
  return all;
}

bool is_optional(std::string_view function, const std::string& name) {
  static const std::set<std::string> everywhere = {"allocator", "options", "filter", "only",  "tasks",   "pose",
                                                   "report",    "events",  "input",  "scale", "context", "out_number"};
  return everywhere.contains(name) || (function.ends_with("_chunks") && name == "box") ||
         (function.ends_with("_drop_loose") && name == "changes");
}

template <class Check>
void for_each_parameter(Check check) {
  for (const Call& call : all_calls()) {
    int place = 0;
    for (const Parameter& parameter : declarations().find(call.name)->second) {
      SCOPED_TRACE(testing::Message() << call.name << ", " << parameter.name);
      check(call, parameter, place++);
    }
  }
}

class EveryCall : public testing::Test {
 protected:
  /// Returns whether the argument can have the fault.
  bool expect_refusal(const Call& call, const Fault& fault, karst_status code, const std::string& words) {
    const auto status = call.make(untouched_, fault);
    if (!status) return false;
    EXPECT_EQ(*status, code);
    EXPECT_EQ(karst_last_error()->code, code);
    EXPECT_NE(std::string(karst_last_error()->message).find(words), std::string::npos) << karst_last_error()->message;
    EXPECT_TRUE(untouched_.state() == first_state_);
    return true;
  }

 private:
  Stage untouched_;
  std::vector<std::uint8_t> first_state_ = untouched_.state();
};

TEST_F(EveryCall, IsInTheTableAndSucceeds) {
  std::set<std::string_view> declared, listed;
  for (const auto& declaration : declarations()) declared.insert(declaration.first);
  for (const Call& call : all_calls()) {
    listed.insert(call.name);
    Stage stage;
    EXPECT_EQ(call.make(stage, {}), KARST_OK) << call.name << ": " << karst_last_error()->message;
  }
  EXPECT_EQ(listed, declared);
}

TEST_F(EveryCall, RefusesNullByNameUnlessItIsOptional) {
  for_each_parameter([&](const Call& call, const Parameter& parameter, int place) {
    const Fault fault{Fault::Kind::null, place};
    if (is_optional(call.name, parameter.name)) {
      Stage stage;
      EXPECT_EQ(call.make(stage, fault), KARST_OK);
    } else {
      const bool tried = expect_refusal(call, fault, KARST_INVALID_ARGUMENT, parameter.name + ": must not be null");
      EXPECT_EQ(tried, parameter.type.ends_with('*') || parameter.type == "callback");
    }
  });
}

TEST_F(EveryCall, TakesEachConstantOfAnEnumerationAndNoOtherNumber) {
  const std::map<std::string, int> sizes = {
      {"karst_back_wall", 2}, {"karst_boolean_op", 4}, {"karst_fill_rule", 4},           {"karst_join", 3},
      {"karst_boundary", 2},  {"karst_facing", 2},     {"karst_ground_collider_kind", 3}};
  for_each_parameter([&](const Call& call, const Parameter& parameter, int place) {
    if (!parameter.type.starts_with("karst_") || parameter.type.ends_with('*') || parameter.type == "karst_angle")
      return;
    const int size = sizes.at(parameter.type);
    for (const int number : {-1, size, 256})
      EXPECT_TRUE(
          expect_refusal(call, {Fault::Kind::number, place, number}, KARST_INVALID_ARGUMENT, parameter.name + ":"));
    for (int number = 0; number < size; ++number) {
      Stage stage;
      EXPECT_EQ(call.make(stage, {Fault::Kind::number, place, number}), KARST_OK);
    }
  });
}

TEST_F(EveryCall, RefusesAMaterialThatWouldWrapToAGoodOne) {
  int tried = 0;
  for_each_parameter([&](const Call& call, const Parameter& parameter, int place) {
    if (parameter.type == "uint32_t")
      tried += expect_refusal(call, {Fault::Kind::number, place, 257}, KARST_UNKNOWN_MATERIAL, "material");
  });
  EXPECT_GE(tried, 9);
}

TEST_F(EveryCall, RefusesMissingCallbacks) {
  int callbacks = 0;
  for_each_parameter([&](const Call& call, const Parameter& parameter, int place) {
    if (!parameter.type.starts_with("karst_")) return;
    callbacks += expect_refusal(call, {Fault::Kind::broken_callback, place}, KARST_INVALID_ARGUMENT, parameter.name);
  });
  EXPECT_GE(callbacks, 25);
}

// Under the sanitizers, this also shows that no such number overflows.
TEST_F(EveryCall, AnswersOrRefusesTheExtremesOfEachNumber) {
  for_each_parameter([](const Call& call, const Parameter& parameter, int place) {
    if (parameter.type != "int32_t") return;
    for (const int number : {INT32_MIN, INT32_MAX}) {
      Stage stage;
      const auto before = stage.state();
      if (call.make(stage, {Fault::Kind::number, place, number}) == KARST_OK) continue;
      EXPECT_STRNE(karst_last_error()->message, "");
      EXPECT_TRUE(stage.state() == before);
    }
  });
}

// The stage's allocator fails the test if anything leaks.
TEST_F(EveryCall, ChangesNothingWhenMemoryRunsOutAndCanBeRepeated) {
  int failures = 0;
  for (const Call& call : all_calls()) {
    for (int granted = 0;; ++granted) {
      SCOPED_TRACE(testing::Message() << call.name << " after " << granted << " allocations");
      Stage stage;
      const auto before = stage.state();
      stage.memory.fail_after(granted);
      const auto status = call.make(stage, {});
      stage.memory.never_fail();
      if (status == KARST_OK) break;
      ++failures;
      ASSERT_EQ(status, KARST_OUT_OF_MEMORY);
      ASSERT_TRUE(stage.state() == before);
      ASSERT_EQ(call.make(stage, {}), KARST_OK);
    }
  }
  EXPECT_GT(failures, 200);
}

}  // namespace
}  // namespace karst::test
