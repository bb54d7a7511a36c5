// Writes a class's description as a page of the editor's help.
#include "engine/registry.hpp"

namespace karst::godot {
namespace {

std::string escaped(std::string_view text) { return Variant(text).call("xml_escape"_name, true).text(); }

std::string attribute(const char* name, std::string_view value) {
  return std::string(" ") + name + "=\"" + escaped(value) + "\"";
}

std::string element(const char* tag, const std::string& attributes, const std::string& content = "") {
  return std::string("<") + tag + attributes + ">" + content + "</" + tag + ">";
}

std::string type_attributes(TypeInfo info) {
  if (info.type == Type::nil) return attribute("type", "void");
  if (info.type == Type::object) return attribute("type", info.class_name);
  const Variant name = Variant::construct(Type::string);
  engine.type_name(raw(info.type), name.payload());
  return attribute("type", name.text()) + (*info.class_name ? attribute("enum", info.class_name) : "");
}

std::string parameter_xml(std::size_t index, const char* name, TypeInfo info, const std::string& more = "") {
  return "<param" + attribute("index", std::to_string(index)) + attribute("name", name) + type_attributes(info) + more +
         "/>";
}

std::string method_xml(const Method& method) {
  std::string content = "<return" + type_attributes(method.result) + "/>";
  for (std::size_t i = 0; i < method.parameters.size(); ++i) {
    const Parameter& parameter = method.parameters[i];
    content += parameter_xml(i, parameter.name, parameter.info,
                             parameter.fallback ? attribute("default", parameter.fallback->text()) : "");
  }
  return element("method", attribute("name", method.name) + (method.is_static ? attribute("qualifiers", "static") : ""),
                 content + element("description", "", escaped(method.help)));
}

std::string signal_xml(const Signal& signal) {
  std::string content;
  std::size_t index = 0;
  for (const auto& [name, info] : signal.parameters) content += parameter_xml(index++, name, info);
  return element("signal", attribute("name", signal.name), content + element("description", "", escaped(signal.help)));
}

std::string property_xml(const Property& property) {
  return element("member",
                 attribute("name", property.name) + type_attributes(property.info) +
                     attribute("setter", "set_" + property.name) + attribute("getter", "get_" + property.name),
                 escaped(property.help));
}

std::string enum_xml(const Enum& choices) {
  std::string xml;
  int value = 0;
  for (const auto& [name, help] : choices.values_and_help) {
    xml +=
        element("constant",
                attribute("name", name) + attribute("value", std::to_string(value++)) + attribute("enum", choices.name),
                escaped(help));
  }
  return xml;
}

}  // namespace

std::string help_xml(const Class& description) {
  std::string methods;
  std::string properties;
  std::string signals;
  std::string constants;
  for (const Method& method : description.methods) methods += method.help.empty() ? "" : method_xml(method);
  for (const Property& property : description.properties) properties += property_xml(property);
  for (const Signal& signal : description.signals) signals += signal_xml(signal);
  for (const Enum& choices : description.enums) constants += enum_xml(choices);
  return R"(<?xml version="1.0" encoding="UTF-8" ?>)" +
         element("class",
                 attribute("name", Variant(description.name).text()) +
                     attribute("inherits", Variant(description.base).text()),
                 element("brief_description", "", escaped(description.brief)) +
                     element("description", "", escaped(description.help)) + element("methods", "", methods) +
                     element("members", "", properties) + element("signals", "", signals) +
                     element("constants", "", constants));
}

}  // namespace karst::godot
