#include "harness.hpp"

#include <cmath>
#include <cstdlib>
#include <iostream>
#include <map>
#include <string_view>
#include <vector>

#include "painted.hpp"

namespace karst::bench {
namespace {

bool outcomes_differ = false;

}  // namespace

bool add_row(const std::string& name, const std::function<void(benchmark::State&)>& run) {
  benchmark::RegisterBenchmark(name.c_str(), run)->Unit(benchmark::kMillisecond);
  return true;
}

void compare_outcome(benchmark::State& state, const std::string& workload, double outcome, double tolerance) {
  static std::map<std::string, std::vector<double>> seen;
  state.counters["outcome"] = outcome;
  for (const double other : seen[workload]) {
    if (std::abs(outcome - other) <= tolerance * std::abs(other)) continue;
    outcomes_differ = true;
    state.SkipWithError(
        ("the outcome is " + std::to_string(outcome) + ", but another stack's was " + std::to_string(other)).c_str());
    return;
  }
  seen[workload].push_back(outcome);
}

void count_items(benchmark::State& state, double items) {
  state.counters["each"] =
      benchmark::Counter(items, benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert);
}

void fail(const Error& error) {
  std::cerr << "karst-bench: " << error.message << '\n';
  std::exit(EXIT_FAILURE);
}

}  // namespace karst::bench

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  constexpr std::string_view map_flag = "--map=";
  for (; argc > 1 && std::string_view(argv[argc - 1]).starts_with(map_flag); --argc) {
    karst::bench::choose_painted_map(argv[argc - 1] + map_flag.size());
  }
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  return karst::bench::outcomes_differ ? EXIT_FAILURE : EXIT_SUCCESS;
}
