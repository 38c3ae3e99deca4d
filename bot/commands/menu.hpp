#pragma once

#include <string>
#include <vector>

namespace bot24::commands {

/// The names of the commands that a platform's menu offers, in order.
std::vector<std::string> menu_commands();

}  // namespace bot24::commands
