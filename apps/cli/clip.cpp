#include "karst/io/clip.hpp"

#include "commands.hpp"
#include "outputs.hpp"

namespace karst::cli {

io::Status clip(const ClipArguments& arguments) {
  const io::Result<io::ClipCase> problem = io::load_clip_case(io::from_utf8(arguments.file));
  if (!problem) return problem.error();
  for (const std::string& output : {arguments.json, arguments.svg}) {
    if (io::Status apart = check_apart(io::from_utf8(arguments.file), output); !apart) return apart;
  }
  const io::Result<Shape> solution = io::solve(*problem);
  if (!solution) return solution.error();

  Outputs outputs;
  outputs.add(arguments.json, [&](std::ostream& out) { return io::write_json(out, *problem, *solution); });
  outputs.add(arguments.svg, [&](std::ostream& out) { return io::write_svg(out, *problem, *solution); });
  outputs.add_summary([&](std::ostream& out) { return io::write_summary(out, *problem, *solution); });
  return outputs.write();
}

}  // namespace karst::cli
