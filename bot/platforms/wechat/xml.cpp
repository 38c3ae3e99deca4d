#include "bot/platforms/wechat/xml.hpp"

#include <pugixml.hpp>

#include "bot/platforms/wechat/refusal.hpp"

namespace bot24::platforms::wechat {
namespace {

constexpr std::size_t usual_field_count = 8;

struct StringWriter final : pugi::xml_writer {
  void write(const void* data, std::size_t size) override {
    text.append(static_cast<const char*>(data), size);
  }

  std::string text;
};

}  // namespace

Fields::Fields(std::string_view xml) {
  // pugixml expands no entity that a document defines, and opens no file.
  pugi::xml_document document;
  if (!document.load_buffer(xml.data(), xml.size(), pugi::parse_default, pugi::encoding_utf8)) {
    throw Refusal::malformed("the body is not well-formed XML: the console's format must be XML");
  }
  const auto root = document.child("xml");
  if (!root) throw Refusal::malformed("the body has no <xml> element");
  fields_.reserve(usual_field_count);
  for (const auto element : root) {
    auto& text = fields_.emplace_back(element.name(), "").second;
    // A text that holds `]]>` comes as several sections.
    for (const auto section : element) text += section.value();
  }
}

std::string_view Fields::operator[](std::string_view name) const {
  for (const auto& field : fields_) {
    if (field.first == name) return field.second;
  }
  return {};
}

std::string write_xml(std::initializer_list<Element> elements) {
  pugi::xml_document document;
  auto root = document.append_child("xml");
  for (const auto& element : elements) {
    root.append_child(element.name)
        .append_child(element.number ? pugi::node_pcdata : pugi::node_cdata)
        .set_value(element.text.data(), element.text.size());
  }
  StringWriter writer;
  root.print(writer, "", pugi::format_raw, pugi::encoding_utf8);
  return std::move(writer.text);
}

}  // namespace bot24::platforms::wechat
