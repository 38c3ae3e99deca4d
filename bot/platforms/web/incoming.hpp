#pragma once

#include <string>
#include <string_view>

namespace bot24::platforms::web {

/// What the page sends, in a POST or on a room's socket. Each field may be left out.
struct Incoming {
  std::string text;
  std::string language;
  std::string name;
};

/// Throws std::invalid_argument, with a line that names the fault.
Incoming read_incoming(std::string_view json);

}  // namespace bot24::platforms::web
