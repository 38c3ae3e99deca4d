#pragma once

#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace bot24::platforms::wechat {

/// The elements of one flat `<xml>` document, which is all that WeChat sends.
class Fields {
 public:
  /// Throws Refusal for anything else.
  explicit Fields(std::string_view xml);

  /// An element's text, or nothing.
  std::string_view operator[](std::string_view name) const;

 private:
  /// A copy of the document, parsed in place. The views point into it.
  std::unique_ptr<char[]> bytes_;
  std::vector<std::pair<std::string_view, std::string_view>> fields_;
};

struct Element {
  /// A literal.
  const char* name;
  std::string_view text;
  /// WeChat writes numbers bare, and all else as CDATA.
  bool number = false;
};

std::string write_xml(std::initializer_list<Element> elements);

}  // namespace bot24::platforms::wechat
