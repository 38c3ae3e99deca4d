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
    throw Refusal::malformed("the body is not well-formed XML: the console's format must be XML",
                             Remedy::choose_xml);
  }
  const auto root = document.child("xml");
  if (!root) throw Refusal::malformed("the body has no <xml> element", Remedy::choose_xml);
  fields_.reserve(usual_field_count);
  bytes_.reserve(xml.size());
  for (const auto& element : root) {
    const std::size_t start = bytes_.size();
    const std::size_t text_start = bytes_.append(element.name()).size();
    // A text that holds `]]>` comes as several sections.
    for (auto section = element.first_child(); !section.empty(); section = section.next_sibling()) {
      bytes_ += section.value();
    }
    fields_.push_back({start, text_start - start, bytes_.size() - text_start});
  }
}

std::string_view Fields::operator[](std::string_view name) const {
  const std::string_view bytes = bytes_;
  for (const auto& [start, name_size, text_size] : fields_) {
    if (bytes.substr(start, name_size) == name) return bytes.substr(start + name_size, text_size);
  }
  return {};
}

std::string write_xml(std::initializer_list<Element> elements) {
  pugi::xml_document document;
  auto root = document.append_child("xml");
  for (const auto& [name, text, number] : elements) {
    // pugixml splits a section that holds `]]>`.
    auto section =
        root.append_child(name).append_child(number ? pugi::node_pcdata : pugi::node_cdata);
    section.set_value(text.data(), text.size());
  }
  StringWriter writer;
  root.print(writer, "", pugi::format_raw, pugi::encoding_utf8);
  return std::move(writer.text);
}

}  // namespace bot24::platforms::wechat
